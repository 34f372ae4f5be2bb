import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { BOM_BYTES, type Bytes, decodeStream, peek } from '../../support/decode.js';
import { fileHasOver, invalid, type KmovesError } from '../../support/errors.js';
import { MAX_FILE_BYTES } from '../../support/limits.js';
import { withLineFeeds } from '../../support/strings.js';

const PIECE_BYTES = 1 << 16;
/** Enough to tell a tar archive, whose signature is the furthest in. */
const SIGNATURE_BYTES = 512;
const TAB = 9;

export interface TextOptions {
  /** The writer may wait for a line's result before it sends the next, so nothing is read ahead in JSON Lines. */
  readonly isLive?: boolean;
  /** For a file of tasks or results, which may have more bytes than a batch, and longer lines. */
  readonly liftsByteLimits?: boolean;
}

/** A file's text, whether it is gzipped or not, with LF for every line end. */
export async function* textOf(source: Bytes, { isLive, liftsByteLimits }: TextOptions): AsyncGenerator<string> {
  const bytes = limited(inflated(source), liftsByteLimits ? Number.POSITIVE_INFINITY : MAX_FILE_BYTES);
  const { head, whole } = await peek(bytes, isLive ? BOM_BYTES : SIGNATURE_BYTES);
  if (!getBOMEncoding(head)) await requireText(head.subarray(0, SIGNATURE_BYTES));
  let afterCr = false;
  for await (const text of decodeStream(whole)) {
    yield withLineFeeds(afterCr ? text.replace(/^\n/, '') : text);
    if (text !== '') afterCr = text.endsWith('\r');
  }
}

export const fileTooLarge = (): KmovesError => fileHasOver(MAX_FILE_BYTES, 'bytes after decompression; split it');

async function* inflated(source: Bytes): AsyncGenerator<Uint8Array> {
  const { head, whole } = await peek(source, 2);
  if (head[0] !== 0x1f || head[1] !== 0x8b) return yield* whole;
  try {
    // A failure of either stream surfaces in the iteration, so the callback has nothing to do.
    yield* pipeline(Readable.from(whole, { objectMode: false }), createGunzip({ chunkSize: PIECE_BYTES }), () => {});
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith('Z_') ? invalid(`the gzip file is damaged or cut short: ${message}`) : error;
  }
}

async function* limited(source: Bytes, maxBytes: number): AsyncGenerator<Uint8Array> {
  let total = 0;
  for await (const bytes of source) {
    total += bytes.length;
    if (total > maxBytes) throw fileTooLarge();
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
  }
}

async function requireText(head: Buffer): Promise<void> {
  // A signature may be as short as the "BM" of a title, so only a file with control characters is asked its type.
  const hasControls = head.some((byte) => byte < TAB);
  const type = hasControls ? await (await import('file-type')).fileTypeFromBuffer(head) : undefined;
  if (type) {
    throw invalid(
      `the file is not text: its type is ${type.ext} (${type.mime}); save a workbook as CSV UTF-8, and unpack any archive but gzip`,
    );
  }
  if (/^[^\r\n]*[\r\n]?\0/.test(head.toString())) {
    throw invalid(
      'the file has a zero byte in its first line: it is not text, or is UTF-16 without a byte order mark; save it as UTF-8',
    );
  }
}
