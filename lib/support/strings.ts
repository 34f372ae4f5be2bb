/** What a decoder puts in place of bytes that it cannot read. */
export const UNDECODED = '\ufffd';

/** With LF for each CRLF and each lone CR. */
export const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n').replaceAll('\r', '\n');

/** Where a match that starts at `start` ends. 0 if there is none. Requires: `pattern` is sticky. */
export function skip(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  pattern.test(text);
  return pattern.lastIndex;
}

/** Whether `text` takes over `limit` bytes in UTF-8. A UTF-16 unit takes at most three, so most texts need no counting. */
export function exceedsBytes(text: string, limit: number): boolean {
  return text.length * 3 > limit && Buffer.byteLength(text) > limit;
}

/** A piece of a long string keeps all of that string in memory. This copy does not. */
export function detached<T>(text: T): T {
  return structuredClone(text);
}
