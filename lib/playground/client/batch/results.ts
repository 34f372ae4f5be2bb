import type { BatchView } from '../../../batch/engine/view.js';
import type { Verdict } from '../../../judge/verdict.js';
import type { Failure } from '../../../support/errors.js';
import { batchPath, call } from '../api.js';

const WINDOW_BYTES = 1 << 19;
const NEWLINE = 10;

/** What the page reads of a result line. */
export interface ResultLine extends Partial<Verdict> {
  readonly id: string | number | null;
  readonly line: number;
  readonly group?: string;
  readonly error?: Failure;
}

export async function resultsUrlOf(id: string): Promise<string> {
  const { resultsUrl } = await call<BatchView>('GET', batchPath(id));
  if (resultsUrl) return resultsUrl;
  throw new Error('The batch has no results.');
}

/** The result lines from a byte offset on, each with the offset that follows it. It holds one window of the file at a time. */
export async function* resultsFrom(
  id: string,
  offset: number,
  signal: AbortSignal,
): AsyncGenerator<{ result: ResultLine; next: number }> {
  const url = await resultsUrlOf(id);
  const decoder = new TextDecoder();
  for (let start = offset, size = WINDOW_BYTES; ; ) {
    const reply = await fetch(url, { headers: { range: `bytes=${start}-${start + size - 1}` }, signal });
    if (reply.status === 416) return;
    if (!reply.ok) throw new Error(`The store answered ${reply.status}.`);
    const bytes = new Uint8Array(await reply.arrayBuffer());
    let at = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, at)) {
      const result = JSON.parse(decoder.decode(bytes.subarray(at, end)));
      at = end + 1;
      yield { result, next: start + at };
    }
    if (bytes.length < size) return;
    start += at;
    if (at === 0) size *= 2; // One line is longer than the window.
  }
}
