import { PROBLEMS } from '../../problems/registry.js';
import { type Failure, failureOf, KmovesError } from '../../support/errors.js';
import { MAX_CASE_BYTES } from '../../support/limits.js';
import { exceedsBytes } from '../../support/strings.js';
import { grouped } from '../../support/wording.js';

/** One row of a file, cut out but not yet understood. */
export type RawRow = { readonly line: number } & (
  | { readonly json: string }
  | { readonly cells: Readonly<Record<string, string>> }
  | { readonly error: Failure }
);

/** Takes a file's text piece by piece, and gives the rows that each piece completes. */
export interface Splitter {
  push(piece: string): RawRow[] | Promise<RawRow[]>;
  end(): RawRow[] | Promise<RawRow[]>;
}

/** The fields that can hold a case's string. */
export const CASE_FIELDS: readonly string[] = ['input', ...PROBLEMS.map(({ field }) => field)];

export const ROW_FIELDS: ReadonlySet<string> = new Set([
  ...['id', 'custom_id', 'problem', 'n', 'k', 'rule', 'strict', 'output', 'group'],
  ...CASE_FIELDS,
]);

export function isTooLarge(text: string): boolean {
  return exceedsBytes(text, MAX_CASE_BYTES);
}

export function tooLargeRow(line: number): RawRow {
  return { line, error: failureOf(new KmovesError('too_large', `the row is over ${grouped(MAX_CASE_BYTES)} bytes`)) };
}

/** Gathers a JSON row's text across pieces, and stops keeping it once it is too large. */
export class JsonRowText {
  private text = '';

  get isEmpty(): boolean {
    return this.text === '';
  }

  add(part: string): void {
    if (this.text.length <= MAX_CASE_BYTES) this.text += part;
  }

  take(line: number): RawRow {
    const json = this.text;
    this.text = '';
    return isTooLarge(json) ? tooLargeRow(line) : { line, json };
  }
}
