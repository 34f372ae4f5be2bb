import { isAscii, isUtf8 } from 'node:buffer';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { decodeStream, markedEncoding, withHead } from '../../support/decode.js';
import { invalid, KmovesError } from '../../support/errors.js';
import { MAX_FILE_BYTES } from '../../support/limits.js';
import { grouped } from '../../support/wording.js';

const LONGEST_UTF8_CHARACTER = 4;
const PIECE_BYTES = 1 << 16;

/** A file's text, whether it is gzipped or not, in UTF-8, UTF-16 or Windows-1252. */
export function textOf(source: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  return decodeStream(limited(inflated(source)), (head) => {
    const encoding = markedEncoding(head);
    if (encoding) return new TextDecoder(encoding);
    refuseBinary(Buffer.from(head.subarray(0, 8)).toString('latin1'));
    return new UnmarkedDecoder();
  });
}

export function fileTooLarge(): KmovesError {
  return new KmovesError(
    'too_large',
    `the file is over ${grouped(MAX_FILE_BYTES)} bytes after decompression; split it`,
  );
}

async function* inflated(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const pieces = withHead(source, 2);
  const first = await pieces.next();
  if (first.done) return;
  const whole = (async function* () {
    try {
      yield first.value;
      yield* pieces;
    } finally {
      await pieces.return(undefined);
    }
  })();
  if (first.value[0] !== 0x1f || first.value[1] !== 0x8b) return yield* whole;
  try {
    // A failure of either stream surfaces in the iteration, so the callback has nothing to do.
    yield* pipeline(Readable.from(whole, { objectMode: false }), createGunzip({ chunkSize: PIECE_BYTES }), () => {});
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith('Z_') ? invalid(`the gzip file is damaged or cut short: ${message}`) : error;
  }
}

async function* limited(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let total = 0;
  for await (const bytes of source) {
    total += bytes.length;
    if (total > MAX_FILE_BYTES) throw fileTooLarge();
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
  }
}

function refuseBinary(head: string): void {
  if (head.startsWith('PK\x03\x04') || head.startsWith('\xd0\xcf\x11\xe0')) {
    throw invalid('the file is a workbook or a zip archive; save it as CSV or JSON Lines');
  }
  if (head.includes('\0'))
    throw invalid('the file is not text, or is UTF-16 without a byte order mark; save it as UTF-8');
}

/** UTF-8, unless the first character outside ASCII is not valid in it: then Windows-1252, as Excel writes. */
class UnmarkedDecoder {
  private decoder: TextDecoder | undefined;
  private held = Buffer.alloc(0);

  decode(piece: Uint8Array = new Uint8Array(), options?: TextDecodeOptions): string {
    if (this.decoder) return this.decoder.decode(piece, options);
    const bytes = Buffer.concat([this.held, piece]);
    if (isAscii(bytes)) return bytes.toString('latin1');

    const start = bytes.findIndex((byte) => byte >= 0x80);
    if (options?.stream && start + LONGEST_UTF8_CHARACTER > bytes.length) {
      this.held = bytes.subarray(start);
      return bytes.toString('latin1', 0, start);
    }
    const startsUtf8 = [2, 3, 4].some((length) => isUtf8(bytes.subarray(start, start + length)));
    this.decoder = new TextDecoder(startsUtf8 ? 'utf-8' : 'windows-1252', { ignoreBOM: true });
    // Always as a stream: otherwise Node reads Windows-1252 as Latin-1, and loses € and ’.
    const text = this.decoder.decode(bytes, { stream: true });
    return options?.stream ? text : text + this.decoder.decode();
  }
}
