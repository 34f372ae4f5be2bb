let workspace = Buffer.allocUnsafeSlow(1024);

/**
 * ASCII text as bytes that a solver may overwrite, valid until the next call. Solvers are
 * synchronous, so they can share this memory; fresh memory would cost as much as solving.
 */
export function editableBytes(text: string): Buffer {
  if (workspace.length < text.length) workspace = Buffer.allocUnsafeSlow(2 * text.length);
  return workspace.subarray(0, workspace.write(text, 'latin1'));
}
