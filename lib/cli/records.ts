import { type Fields, NO_PATHS } from '../batch/fields.js';
import { idOf, readFields } from '../batch/grading/row-fields.js';
import { errorIn } from '../batch/read/raw-row.js';
import { readRows } from '../batch/read/rows.js';
import { invalid, KmovesError } from '../support/errors.js';
import { printable } from '../support/wording.js';
import { statInput, streamFile } from './input.js';

/** Calls `visit` with the fields of each row of a file. An error names the file, and the line if there is one. */
export async function forEachRecord(file: string, visit: (fields: Fields, line: number) => void): Promise<void> {
  statInput(file);
  let place = '';
  try {
    for await (const rows of readRows(streamFile(file), { liftsByteLimits: true })) {
      for (const raw of rows) {
        place = `, line ${raw.line}`;
        const unread = errorIn(raw);
        if (unread) throw invalid(unread.message);
        visit(readFields(raw, NO_PATHS).fields, raw.line);
      }
      place = '';
    }
  } catch (error) {
    throw error instanceof KmovesError ? invalid(`${printable(file)}${place}: ${error.message}`) : error;
  }
}

/** What rows are matched by. CSV's "7" and JSON's 7 are one id. */
export function keyOf(fields: Fields): string | undefined {
  const id = idOf({ fields });
  return typeof id === 'string' || typeof id === 'number' ? String(id) : undefined;
}
