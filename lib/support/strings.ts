/** Where a match that starts at `start` ends. Requires: `pattern` is sticky, and may match nothing. */
export function skip(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  pattern.test(text);
  return pattern.lastIndex;
}

/** Whether `text` takes over `limit` bytes in UTF-8. A UTF-16 unit takes at most three, so most texts need no counting. */
export function exceedsBytes(text: string, limit: number): boolean {
  return text.length * 3 > limit && Buffer.byteLength(text) > limit;
}
