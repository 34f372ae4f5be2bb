import { attempt, KmovesError } from '../../support/errors.js';
import { lengthNamedBy } from '../../tasks/id.js';
import { type FieldPaths, parseFieldPaths } from '../fields.js';
import type { BatchOptions } from '../options.js';
import type { RawRow } from '../read/raw-row.js';
import { idOf, readFields } from './row-fields.js';

/** Any task's id with an n of 1,000 or more has this: either as it stands, or with a character escaped. */
const MAY_NAME_LONG_CASE = /km1-\w+-\d{4}|\\u00[2-7]/;

export interface ChunkSize {
  readonly rows: number;
  readonly characters: number;
}

/** The rows in chunks that depend on the rows alone. Those read before a failure come before it. */
export async function* inChunks(
  source: AsyncIterable<RawRow[]> | Iterable<RawRow[]>,
  size: ChunkSize,
  options: BatchOptions,
): AsyncGenerator<RawRow[]> {
  const paths = parseFieldPaths(options.fields);
  let chunk: RawRow[] = [];
  let characters = 0;
  try {
    for await (const rows of source) {
      for (const row of rows) {
        chunk.push(row);
        characters += charactersIn(row, paths);
        if (chunk.length < size.rows && characters < size.characters) continue;
        yield chunk;
        chunk = [];
        characters = 0;
      }
    }
  } catch (error) {
    if (chunk.length > 0) yield chunk;
    throw error;
  }
  if (chunk.length > 0) yield chunk;
}

/** A short id may name a huge case, which then counts too. Only a row that may have such an id is parsed here. */
function charactersIn(raw: RawRow, paths: FieldPaths): number {
  const json = 'json' in raw ? raw.json : '';
  const cells = 'cells' in raw ? raw.cells : undefined;
  const joined = ('case' in raw && raw.case) || '';
  let characters = json.length + joined.length + ('extracted' in raw ? raw.extracted.length : 0);
  for (const name in cells) characters += name.length + cells[name].length;
  const textWithId = cells ? cells.id || cells.custom_id || '' : json || joined;
  if (!MAY_NAME_LONG_CASE.test(textWithId)) return characters;
  const read = attempt(() => readFields(raw, paths));
  return characters + (read instanceof KmovesError ? 0 : lengthNamedBy(idOf(read)));
}
