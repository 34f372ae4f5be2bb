import { CASE_FIELDS, parseFieldPaths } from '../../batch/fields.js';
import { idOf, type RowFields, readFields } from '../../batch/grading/row-fields.js';
import type { BatchOptions } from '../../batch/options.js';
import type { RawRow } from '../../batch/read/raw-row.js';
import { attempt, failureOf, invalid, KmovesError } from '../../support/errors.js';
import { MAX_GROUPS } from '../../support/limits.js';
import { quote } from '../../support/wording.js';
import { IdMap } from '../id-map.js';
import { forEachRecord, keyOf } from '../records.js';

/** Only these are kept beside the id, as a task's prompt would take ten times the memory. */
const KEPT_FIELDS = ['group', ...CASE_FIELDS];

interface KeptCase {
  readonly line: number;
  readonly json: string;
  hasLine: boolean;
  /** A line that names no model may be any model's. */
  hasNamelessLine: boolean;
}

/** Gives each reply the case with its id, and then adds a row for each reply that is missing. */
export async function* joinCases(
  casesFile: string,
  replies: AsyncIterable<RawRow[]>,
  options: BatchOptions,
): AsyncGenerator<RawRow[]> {
  const { cases, groups } = await readCases(casesFile);
  const casesByModel = new Map<string, KeptCase[]>();
  const paths = parseFieldPaths(options.fields);
  const error = failureOf(invalid('no case in the file of cases has this id'));

  function joined(raw: RawRow): RawRow {
    const read = attempt(() => readFields(raw, paths));
    if (read instanceof KmovesError) return { error, ...raw };
    const key = keyOf(read.fields);
    const found = key === undefined ? undefined : cases.get(key);
    if (!found) return { error, ...raw };
    enter(found, read);
    return { ...raw, case: found.json };
  }

  function enter(found: KeptCase, { fields, model }: RowFields): void {
    found.hasLine = true;
    // The groups that rows are given may divide the cases, so they owe nothing.
    if (fields.group != null || options.group !== undefined) return;
    if (typeof model !== 'string' || model === '') found.hasNamelessLine = true;
    else if (casesByModel.has(model)) casesByModel.get(model)?.push(found);
    else casesByModel.set(model, [found]);
  }

  for await (const rows of replies) yield rows.map(joined);
  // Models that are the cases' own groups divide the cases among them, so none owes another's.
  const isOwedByEach = casesByModel.size > 1 && [...casesByModel.keys()].some((model) => !groups.has(model));
  if (isOwedByEach) yield* owedReplies(cases, casesByModel);
  else for (const { line, json, hasLine } of cases.values()) if (!hasLine) yield [{ line, case: json }];
}

async function readCases(file: string): Promise<{ cases: IdMap<KeptCase>; groups: Set<string> }> {
  const cases = new IdMap<KeptCase>();
  const groups = new Set<string>();
  await forEachRecord(file, (fields, line) => {
    const key = keyOf(fields);
    if (key === undefined) throw invalid('the case has no id');
    const earlier = cases.get(key);
    if (earlier) throw invalid(`the id ${quote(key)} is also on line ${earlier.line}`);
    const kept: Record<string, unknown> = { id: idOf({ fields }) };
    for (const name of KEPT_FIELDS) if (fields[name] != null) kept[name] = fields[name];
    const json = JSON.stringify(kept);
    cases.add(key, { line, json, hasLine: false, hasNamelessLine: false }, json.length);
    if (typeof fields.group === 'string' && groups.size < MAX_GROUPS) groups.add(fields.group);
  });
  return { cases, groups };
}

/** A row for each case that a model lacks. */
function* owedReplies(cases: IdMap<KeptCase>, casesByModel: ReadonlyMap<string, KeptCase[]>): Generator<RawRow[]> {
  for (const [model, ofModel] of casesByModel) {
    const answered = new Set(ofModel);
    for (const each of cases.values()) {
      if (!answered.has(each) && !each.hasNamelessLine) yield [{ line: each.line, case: each.json, model }];
    }
  }
}
