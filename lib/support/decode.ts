// Node's own TextDecoder takes four times as long over a stream.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

export type Bytes = AsyncIterable<Uint8Array>;

export const BOM_BYTES = 3;

/** Text in the encoding that its byte order mark names, or else UTF-8. Bytes that do not fit become `UNDECODED`. */
export function decode(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes);
}

export async function* decodeStream(source: Bytes): AsyncGenerator<string> {
  const { head, whole } = await peek(source, BOM_BYTES);
  const decoder = decoderFor(head);
  for await (const bytes of whole) yield decoder.decode(bytes, { stream: true });
  yield decoder.decode();
}

const decoderFor = (head: Uint8Array) => new TextDecoder(getBOMEncoding(head) ?? 'utf-8');

/** At least the first `length` bytes, or all if there are fewer, and the whole stream still to be read. */
export async function peek(source: Bytes, length: number): Promise<{ head: Buffer; whole: Bytes }> {
  const pieces = source[Symbol.asyncIterator]();
  let first = Buffer.alloc(0);
  while (first.length < length) {
    const { done, value } = await pieces.next();
    if (done) break;
    first = Buffer.concat([first, value]);
  }
  async function* whole(): AsyncGenerator<Uint8Array> {
    try {
      yield first;
      yield* { [Symbol.asyncIterator]: () => pieces };
    } finally {
      await pieces.return?.();
    }
  }
  return { head: first, whole: whole() };
}
