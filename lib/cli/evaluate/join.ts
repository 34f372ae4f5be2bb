import { CASE_FIELDS, parseFieldPaths } from '../../batch/fields.js';
import { idOf, readFields } from '../../batch/grading/row-fields.js';
import type { BatchOptions } from '../../batch/options.js';
import type { RawRow } from '../../batch/read/raw-row.js';
import { attempt, failureOf, invalid, KmovesError } from '../../support/errors.js';
import { quote } from '../../support/wording.js';
import { IdMap } from '../id-map.js';
import { forEachRecord, keyOf } from '../records.js';

/** Only these are kept beside the id, as a task's prompt would take ten times the memory. */
const KEPT_FIELDS = ['group', ...CASE_FIELDS];

/** Gives each reply the case with its id, and then adds a row for each case that had no reply. */
export async function* joinCases(
  casesFile: string,
  replies: AsyncIterable<RawRow[]>,
  options: BatchOptions,
): AsyncGenerator<RawRow[]> {
  const cases = new IdMap<{ readonly line: number; readonly json: string; hasReply: boolean }>();
  await forEachRecord(casesFile, (fields, line) => {
    const key = keyOf(fields);
    if (key === undefined) throw invalid('the case has no id');
    const earlier = cases.get(key);
    if (earlier) throw invalid(`the id ${quote(key)} is also on line ${earlier.line}`);
    const kept: Record<string, unknown> = { id: idOf({ fields }) };
    for (const name of KEPT_FIELDS) if (fields[name] != null) kept[name] = fields[name];
    const json = JSON.stringify(kept);
    cases.add(key, { line, json, hasReply: false }, json.length);
  });
  const paths = parseFieldPaths(options.fields);
  const error = failureOf(invalid('no case in the file of cases has this id'));

  function joined(raw: RawRow): RawRow {
    const read = attempt(() => readFields(raw, paths));
    const key = read instanceof KmovesError ? undefined : keyOf(read.fields);
    const found = key === undefined ? undefined : cases.get(key);
    if (!found) return { error, ...raw };
    found.hasReply = true;
    return { ...raw, case: found.json };
  }

  for await (const rows of replies) yield rows.map(joined);
  for (const { line, json, hasReply } of cases.values()) if (!hasReply) yield [{ line, case: json }];
}
