/** The encoding that a byte order mark declares. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 'utf-8' : undefined;
}

export function decode(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}

/** Decodes piece by piece. `choose` is given the first bytes, and picks the decoder. */
export async function* decodeStream(
  source: AsyncIterable<Uint8Array>,
  choose: (head: Uint8Array) => Pick<TextDecoder, 'decode'> = (head) => new TextDecoder(markedEncoding(head)),
): AsyncGenerator<string> {
  let decoder: Pick<TextDecoder, 'decode'> | undefined;
  for await (const bytes of withHead(source, 8)) {
    decoder ??= choose(bytes);
    yield decoder.decode(bytes, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

/** The same bytes, with at least `length` of them in the first piece unless there are fewer in all. */
export async function* withHead(source: AsyncIterable<Uint8Array>, length: number): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array();
  for await (const bytes of source) {
    if (head === undefined) {
      yield bytes;
      continue;
    }
    head = Buffer.concat([head, bytes]);
    if (head.length >= length) {
      yield head;
      head = undefined;
    }
  }
  if (head?.length) yield head;
}
