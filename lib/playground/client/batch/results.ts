import type { BatchView } from '../../../batch/engine/view.js';
import { describeVerdict, type Verdict } from '../../../judge/verdict.js';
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
  readonly requestFailed?: boolean;
  readonly lacksModel?: boolean;
}

export const outcomeOf = ({ verdict, error, requestFailed }: ResultLine) =>
  error ? 'errors' : requestFailed ? 'failed' : (verdict ?? 'solved');
export const reasonOf = ({ error, reason = '', matchesRules = [] }: ResultLine) =>
  error?.message ?? describeVerdict({ reason, matchesRules });

export async function resultsUrlOf(key: string, id: string): Promise<string> {
  const { resultsUrl } = await call<BatchView>(key, 'GET', batchPath(id));
  if (resultsUrl) return resultsUrl;
  throw new Error('The batch has no results.');
}

type Search = { offset: number; wanted: number; matches: (row: ResultLine) => boolean; signal: AbortSignal };

/** The first rows that match from a byte offset on, and the offset after them. It holds one window of the file at a time. */
export async function findRows(url: string, { offset, wanted, matches, signal }: Search) {
  const decoder = new TextDecoder();
  const rows: ResultLine[] = [];
  for (let start = offset, size = WINDOW_BYTES; ; ) {
    const reply = await fetch(url, { headers: { range: `bytes=${start}-${start + size - 1}` }, signal });
    if (!reply.ok) throw new Error(`The store answered ${reply.status}.`);
    const bytes = new Uint8Array(await reply.arrayBuffer());
    let at = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0 && rows.length < wanted; end = bytes.indexOf(NEWLINE, at)) {
      const row = JSON.parse(decoder.decode(bytes.subarray(at, end)));
      if (matches(row)) rows.push(row);
      at = end + 1;
    }
    start += at;
    if (rows.length === wanted || bytes.length < size) return { rows, next: start };
    if (at === 0) size *= 2; // One line is longer than the window.
  }
}
