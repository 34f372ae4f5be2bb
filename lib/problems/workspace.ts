const encoder = new TextEncoder();
const decoder = new TextDecoder();
let workspace = new Uint8Array(1024);

/**
 * ASCII text as bytes that a solver may overwrite, valid until the next call. Solvers are
 * synchronous, so they can share this memory; fresh memory would cost as much as solving.
 */
export function editableBytes(text: string): Uint8Array {
  if (workspace.length < text.length) workspace = new Uint8Array(2 * text.length);
  return workspace.subarray(0, encoder.encodeInto(text, workspace).written);
}

/** The text of ASCII bytes. */
export function textOfBytes(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}
