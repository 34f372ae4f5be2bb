import { isAscii, isUtf8 } from 'node:buffer';
import { UNDECODED } from '../../support/strings.js';

// Text without a byte order mark is UTF-8 or, from Excel, Windows-1252. A charset detector cannot choose for us:
// it samples the head of the file, and the first character outside ASCII may come at any distance from there.

const SAMPLE_BYTES = 1 << 16;
const LONGEST_HELD_LINE = 1 << 16;
const WINDOWS_1252 = new TextDecoder('windows-1252');

/**
 * A line that is sound UTF-8 is read as that, so one damaged byte harms no other line. Any other line is damaged
 * UTF-8 or Windows-1252, by a sample from the file's first byte outside ASCII on. A live pipe's is what has arrived.
 */
export async function* decodeUnmarked(source: AsyncIterable<Uint8Array>, isLive: boolean): AsyncGenerator<string> {
  let held: Buffer = Buffer.alloc(0);
  let isWindows: boolean | undefined;

  function take(isLast: boolean): string {
    const lines = held.subarray(0, isLast ? held.length : endOfLines(held));
    if (isWindows === undefined && !isAscii(lines)) {
      const sample = held.subarray(lines.findIndex((byte) => byte >= 0x80));
      if (!isLast && !isLive && sample.length < SAMPLE_BYTES) return '';
      isWindows = !seemsUtf8(sample.toString('utf8', 0, SAMPLE_BYTES));
    }
    held = held.subarray(lines.length);
    return isWindows ? lines.toString('latin1').replace(/[^\r\n]+/g, decodeLine) : lines.toString();
  }

  for await (const bytes of source) {
    held = Buffer.concat([held, bytes]);
    yield take(false);
  }
  yield take(true);
}

/** After the last whole line or, in a very long one, before its last character. */
function endOfLines(bytes: Buffer): number {
  const end = bytes.lastIndexOf('\n') + 1 || bytes.lastIndexOf('\r') + 1;
  if (bytes.length - end < LONGEST_HELD_LINE) return end;
  let last = bytes.length - 1;
  while (last > bytes.length - 4 && (bytes[last] & 0xc0) === 0x80) last--;
  return last;
}

/** If its first character decoded, or most of those outside ASCII did. */
function seemsUtf8(sample: string): boolean {
  const special = sample.replace(/\p{ASCII}+/gu, '');
  return !special.startsWith(UNDECODED) || special.replaceAll(UNDECODED, '').length > special.length / 2;
}

function decodeLine(latin1: string): string {
  const bytes = Buffer.from(latin1, 'latin1');
  // As a stream: otherwise Node reads Windows-1252 as Latin-1, and loses € and ’.
  return isUtf8(bytes) ? bytes.toString() : WINDOWS_1252.decode(bytes, { stream: true });
}
