import * as v from 'valibot';
import { verdictSchema } from '../../judge/verdict.js';
import { failureOf, failureSchema, KmovesError } from '../../support/errors.js';
import { MAX_CASE_BYTES } from '../../support/limits.js';
import { countSchema, type TypeOf } from '../../support/schema.js';
import { exceedsBytes } from '../../support/strings.js';
import { grouped } from '../../support/wording.js';

/** Doubts about a row that the summary reports in a note, with how many rows raised each. */
export const NOTICES = ['rowsInCell', 'severalChoices', 'undecodedOutput', 'juryAnswer'] as const;
export type Notice = (typeof NOTICES)[number];

/** One row of a file, cut out but not yet understood. Stored chunks hold these. */
export type RawRow = TypeOf<typeof rawRowSchema>;
export const rawRowSchema = v.strictObject({
  line: countSchema,
  json: v.optional(v.string()),
  cells: v.optional(v.record(v.string(), v.string())),
  /** The JSON of the case that was joined to it. */
  case: v.optional(v.string()),
  /** The row is this error, under the id and group that `json` or `cells` may give. */
  error: v.optional(failureSchema),
  /** The row has this verdict, as it has no output that could be judged. */
  verdict: v.optional(v.object({ ...verdictSchema.entries, verdict: v.literal('malformed') })),
  notice: v.optional(v.picklist(NOTICES)),
});

export const isMissingReply = (raw: RawRow): boolean => raw.case !== undefined && !raw.json && !raw.cells;

/** Takes a file's text piece by piece, and gives the rows that each piece completes. */
export interface Splitter {
  push(piece: string): RawRow[] | Promise<RawRow[]>;
  end(): RawRow[] | Promise<RawRow[]>;
}

export function isTooLarge(text: string): boolean {
  return exceedsBytes(text, MAX_CASE_BYTES);
}

export function tooLargeRow(line: number, maxBytes = MAX_CASE_BYTES): RawRow {
  return { line, error: failureOf(new KmovesError('too_large', `the row is over ${grouped(maxBytes)} bytes`)) };
}

/** Gathers a JSON row's text across pieces, and stops keeping it once it is too large. */
export class JsonRowText {
  private text = '';

  constructor(private readonly maxBytes: number) {}

  get isEmpty(): boolean {
    return this.text === '';
  }

  add(part: string): void {
    if (this.text.length <= this.maxBytes) this.text += part;
  }

  take(line: number): RawRow {
    const json = this.text;
    this.text = '';
    return exceedsBytes(json, this.maxBytes) ? tooLargeRow(line, this.maxBytes) : { line, json };
  }
}
