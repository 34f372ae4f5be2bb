import * as v from 'valibot';
import { invalid } from '../../support/errors.js';
import { isRecord, parseJson } from '../../support/json.js';
import { MAX_OWN_LINE_BYTES } from '../../support/limits.js';
import type { Fields } from '../fields.js';
import { JsonLinesSplitter } from './json-lines.js';
import { type RawRow, rawRowSchema, type Splitter } from './raw-row.js';

// The command line makes some rows itself, such as a folder's. It uploads them as they are, one a line after a
// heading, so that a deployment gives the very results that the command line would.

const FORMAT = 2;
export const PREPARED_HEADING = /^\{"kmoves":"prepared rows","format":(\d+)\}\n/;

export async function* preparedFile(source: AsyncIterable<readonly RawRow[]>): AsyncGenerator<string> {
  yield `${JSON.stringify({ kmoves: 'prepared rows', format: FORMAT })}\n`;
  for await (const rows of source) yield rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

/** For the text after a heading with this `format`. */
export function preparedRowsSplitter(format: number): Splitter {
  const lines = new JsonLinesSplitter(MAX_OWN_LINE_BYTES);
  function unwrap(wrapped: RawRow): RawRow {
    if (!('json' in wrapped)) return wrapped;
    const row = parseJson(wrapped.json);
    const result = v.safeParse(rawRowSchema, format === 1 && isRecord(row) ? upgradeRow(row) : row);
    if (result.success && format <= FORMAT) return result.output;
    throw invalid(`prepared row ${wrapped.line} is damaged, or comes from a later release of kmoves`);
  }
  return { push: (piece) => lines.push(piece).map(unwrap), end: () => lines.end().map(unwrap) };
}

/** Format 1 gave a verdict to a case without a reply, and a notice to a folder's answer files. */
export function upgradeRow({ verdict, notice, ...row }: Fields): RawRow {
  return { ...row, ...('json' in row && verdict ? { verdict } : {}), ...('cells' in row && { notice }) } as RawRow;
}
