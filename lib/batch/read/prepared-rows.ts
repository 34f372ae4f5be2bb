import * as v from 'valibot';
import { invalid } from '../../support/errors.js';
import { parseJson } from '../../support/json.js';
import { MAX_OWN_LINE_BYTES } from '../../support/limits.js';
import { JsonLinesSplitter } from './json-lines.js';
import { type RawRow, rawRowSchema, type Splitter } from './raw-row.js';

// The command line makes some rows itself, such as a folder's. It uploads them as they are, one a line after a
// heading, so that a deployment gives the very results that the command line would.

export const PREPARED_HEADING = '{"kmoves":"prepared rows","format":1}\n';

export async function* preparedFile(source: AsyncIterable<readonly RawRow[]>): AsyncGenerator<string> {
  yield PREPARED_HEADING;
  for await (const rows of source) yield rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

export class PreparedRowsSplitter implements Splitter {
  private readonly lines = new JsonLinesSplitter(MAX_OWN_LINE_BYTES);

  push(piece: string): RawRow[] {
    return this.lines.push(piece).map(unwrap);
  }

  end(): RawRow[] {
    return this.lines.end().map(unwrap);
  }
}

function unwrap(wrapped: RawRow): RawRow {
  if (wrapped.json === undefined) return wrapped;
  const result = v.safeParse(rawRowSchema, parseJson(wrapped.json), { abortEarly: true });
  if (result.success) return result.output;
  throw invalid(`prepared row ${wrapped.line} is damaged, or comes from a later release of kmoves`);
}
