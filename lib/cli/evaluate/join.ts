import { CASE_FIELDS, parseFieldPaths } from '../../batch/fields.js';
import { readFields } from '../../batch/grading/row-fields.js';
import type { BatchOptions } from '../../batch/options.js';
import type { RawRow } from '../../batch/read/raw-row.js';
import { noAnswer } from '../../judge/verdict.js';
import { attempt, failureOf, invalid, KmovesError } from '../../support/errors.js';
import { detached } from '../../support/strings.js';
import { quote } from '../../support/wording.js';
import { forEachRecord, keyOf } from '../records.js';

interface KnownCase {
  readonly id: unknown;
  readonly line: number;
  readonly json: string;
  hasReply: boolean;
}

/** Gives each reply the case with its id, and then adds an unanswered row for each case that had no reply. */
export async function* joinCases(
  casesFile: string,
  replies: AsyncIterable<RawRow[]>,
  options: BatchOptions,
): AsyncGenerator<RawRow[]> {
  const cases = await readCases(casesFile);
  const paths = parseFieldPaths(options.fields);
  const error = failureOf(invalid('no case in the file of cases has this id'));

  function joined(raw: RawRow): RawRow {
    const read = attempt(() => readFields(raw, paths));
    if (raw.error || read instanceof KmovesError) return raw;
    const id = keyOf(read.fields);
    const known = id === undefined ? undefined : cases.get(id);
    if (!known) return { ...raw, error };
    known.hasReply = true;
    return { ...raw, case: known.json };
  }

  for await (const rows of replies) yield rows.map(joined);
  const verdict = noAnswer('no reply has this id');
  for (const { id, line, json, hasReply } of cases.values()) {
    if (!hasReply) yield [{ line, case: JSON.stringify({ id, ...JSON.parse(json) }), verdict }];
  }
}

async function readCases(file: string): Promise<Map<string, KnownCase>> {
  const cases = new Map<string, KnownCase>();
  await forEachRecord(file, (fields, line) => {
    const key = keyOf(fields);
    if (key === undefined) throw invalid('the case has no id');
    if (cases.has(key)) throw invalid(`the id ${quote(key)} is also on line ${cases.get(key)?.line}`);
    // Only the case is kept: a prompt beside it would take ten times the memory.
    const kept = ['group', ...CASE_FIELDS].map((name) => [name, fields[name] ?? undefined]);
    const json = detached(JSON.stringify(Object.fromEntries(kept)));
    const id = detached(fields.id ?? fields.custom_id);
    cases.set(String(id), { id, line, json, hasReply: false });
  });
  return cases;
}
