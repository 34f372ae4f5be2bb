import { lengthOfTasksIn } from '../../tasks/id.js';
import type { RawRow } from './raw-row.js';

export interface ChunkSize {
  readonly rows: number;
  readonly characters: number;
}

/** The rows in chunks that depend on the rows alone. Those read before a failure come before it. */
export async function* inChunks(
  source: AsyncIterable<RawRow[]> | Iterable<RawRow[]>,
  size: ChunkSize,
): AsyncGenerator<RawRow[]> {
  let chunk: RawRow[] = [];
  let characters = 0;
  try {
    for await (const rows of source) {
      for (const row of rows) {
        chunk.push(row);
        characters += charactersIn(row);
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

function charactersIn({ json = '', cells, case: joined = '' }: RawRow): number {
  let characters = withTasks(json) + withTasks(joined);
  for (const name in cells) characters += name.length + cells[name].length;
  return characters + lengthOfTasksIn(cells?.id || cells?.custom_id || '');
}

const withTasks = (text: string): number => text.length + lengthOfTasksIn(text);
