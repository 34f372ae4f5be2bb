import * as v from 'valibot';
import { verdictSchema } from '../../judge/verdict.js';
import { type Failure, failureSchema } from '../../support/errors.js';
import { MAX_CASE_BYTES } from '../../support/limits.js';
import { countSchema, type TypeOf } from '../../support/schema.js';
import { exceedsBytes } from '../../support/strings.js';
import { grouped } from '../../support/wording.js';

const [line, json] = [countSchema, v.string()];
/** `case` is the JSON of the case that was joined to the row. With `error`, the row only gives its id, group and case. */
const ofFile = { line, case: v.optional(json), error: v.optional(failureSchema) };

/** One row, cut out but not yet understood. Stored chunks hold these. */
export type RawRow = TypeOf<typeof rawRowSchema>;
export const rawRowSchema = v.union([
  v.strictObject({ ...ofFile, json }),
  v.strictObject({ ...ofFile, cells: v.record(v.string(), v.string()), notice: v.optional(v.literal('rowsInCell')) }),
  // A row of which nothing could be read.
  v.strictObject({ line, error: failureSchema }),
  // A case that no reply was joined to, or none from this model.
  v.strictObject({ line, case: json, model: v.optional(v.string()) }),
  // A folder's test whose output is missing or fits no row: it has the answer that was taken from it, or its verdict.
  v.strictObject({ line, json, extracted: v.string() }),
  v.strictObject({ line, json, verdict: v.object({ ...verdictSchema.entries, verdict: v.literal('malformed') }) }),
]);

export const errorIn = (raw: RawRow): Failure | undefined => ('error' in raw ? raw.error : undefined);
export const isMissingReply = (raw: RawRow): boolean => !('json' in raw || 'cells' in raw || 'error' in raw);

/** Takes a file's text piece by piece, and gives the rows that each piece completes. */
export interface Splitter {
  push(piece: string): RawRow[];
  end(): RawRow[];
}

export function rowTooLarge(maxBytes = MAX_CASE_BYTES): Failure {
  return { code: 'too_large', message: `the row is over ${grouped(maxBytes)} bytes` };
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
    return exceedsBytes(json, this.maxBytes) ? { line, error: rowTooLarge(this.maxBytes) } : { line, json };
  }
}
