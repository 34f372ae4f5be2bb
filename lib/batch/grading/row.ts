import * as v from 'valibot';
import type { Case } from '../../cases/case.js';
import { type CaseFields, caseEntries, caseFromFields } from '../../cases/read.js';
import { checkOutputField, type OutputField } from '../../judge/check.js';
import { type Extraction, extractionFor } from '../../judge/extract.js';
import { noAnswer, type Verdict } from '../../judge/verdict.js';
import type { Problem } from '../../problems/problem.js';
import { findProblem, PROBLEMS } from '../../problems/registry.js';
import { type Failure, failureOf, invalid, KmovesError } from '../../support/errors.js';
import { MAX_NAME_BYTES } from '../../support/limits.js';
import { checkFields, MAY_BE_ROUNDED } from '../../support/schema.js';
import { exceedsBytes, UNDECODED } from '../../support/strings.js';
import { quote } from '../../support/wording.js';
import { readTaskId } from '../../tasks/id.js';
import { CASE_FIELDS, type FieldPaths, NO_PATHS, TEXT_FIELDS } from '../fields.js';
import type { BatchOptions } from '../options.js';
import type { Notice, RawRow } from '../read/raw-row.js';
import { refuseRounded } from './cells.js';
import type { ProviderReply } from './providers.js';
import { readFields } from './row-fields.js';

/** A row as far as it could be understood: it has either a `case` or an `error`. */
export interface Row {
  id: string | number | null;
  line: number;
  group?: string;
  problem?: string;
  ignoredFields?: string[];
  /** Those of the option `fields` that this row has. */
  locatedFields?: string[];
  notice?: Notice;
  case?: Case;
  /** Left out when the row is to be solved. */
  output?: OutputField;
  extraction?: Extraction;
  /** Given when there is no output to judge. */
  verdict?: Verdict;
  error?: Failure;
}

const SCHEMAS = Object.fromEntries(PROBLEMS.map((problem) => [problem.name, v.object(caseEntries(problem))]));

export function understandRow(raw: RawRow, options: BatchOptions, paths: FieldPaths): Row {
  const row: Row = {
    id: null,
    line: raw.line,
    notice: raw.notice,
    verdict: raw.verdict,
    extraction: extractionFor(options),
  };
  try {
    const { fields: own, ignored, reply } = readFields(raw, paths);
    row.ignoredFields = ignored;
    if (paths.size > 0) row.locatedFields = [...paths.keys()].filter((field) => own[field] !== undefined);
    if (reply) applyReply(row, reply);

    const joined = raw.case === undefined ? undefined : readFields({ line: raw.line, json: raw.case }, NO_PATHS).fields;
    row.id = label('id', own.id ?? own.custom_id ?? joined?.id);
    const group = label('group', own.group ?? joined?.group);
    if (group !== null && group !== '') row.group = String(group);
    if (raw.error) return { ...row, error: raw.error };

    const fields = withCaseOfId(joined ? withCase(own, joined, 'its case') : own, row.id);
    const problem = problemOf(fields, options);
    row.problem = problem.name;
    if (raw.cells) refuseRounded(fields);

    const parsed = caseOf(problem, fields, options);
    if (fields.output !== undefined) row.output = checkOutputField(fields.output);
    else if (options.mode === 'check' && !row.verdict) throw invalid('output is missing, and the mode is check');
    row.case = parsed;
  } catch (error) {
    if (!(error instanceof KmovesError)) throw error;
    row.error = failureOf(error);
  }
  return row;
}

/** A provider's reply is always prose. */
function applyReply(row: Row, { failure, wasCutShort, hasSeveralChoices }: ProviderReply): void {
  row.extraction = wasCutShort ? 'cutShort' : (row.extraction ?? 'extract');
  if (failure !== undefined) row.verdict = noAnswer(failure);
  if (hasSeveralChoices) row.notice = 'severalChoices';
}

/** CSV's "2" and JSON's 2 are one value. */
const isSameValue = (a: unknown, b: unknown): boolean =>
  typeof a !== 'object' && typeof b !== 'object' && String(a) === String(b);

type Fields = Readonly<Record<string, unknown>>;

function withCaseOfId(fields: Fields, id: Row['id']): Fields {
  const task = readTaskId(id);
  if (task && !(task instanceof KmovesError)) {
    const { problem, rule, text, k } = task;
    return withCase(fields, { problem: problem.name, rule, [problem.field]: text, k }, 'its id');
  }
  if (id === null || fields.k != null || TEXT_FIELDS.some((name) => fields[name] != null)) return fields;
  throw (
    task ??
    invalid("the row has no case, and its id is not a task's: give the case's fields, or join them with --cases")
  );
}

/** What a row says itself must agree with a case that comes from elsewhere. */
function withCase(own: Fields, given: Fields, origin: string): Fields {
  const merged = { ...own };
  for (const name of CASE_FIELDS) {
    if (given[name] == null) continue;
    if (own[name] != null && !isSameValue(own[name], given[name])) {
      throw invalid(`${name} is ${quote(own[name])} in the row, but ${quote(given[name])} in ${origin}`);
    }
    merged[name] = given[name];
  }
  return merged;
}

function label(name: string, value: unknown): string | number | null {
  if (value == null) return null;
  if (typeof value === 'number') {
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    throw invalid(`${name} ${MAY_BE_ROUNDED}`);
  }
  if (typeof value !== 'string') throw invalid(`${name} must be a string or a number, but is ${quote(value)}`);
  if (value.includes(UNDECODED)) {
    // Two names that differ only in such bytes would become one.
    throw invalid(
      `${name} has bytes that could not be decoded: ${quote(value)}; save the file as UTF-8, and over HTTP send it as application/octet-stream`,
    );
  }
  if (!exceedsBytes(value, MAX_NAME_BYTES)) return value;
  throw invalid(`${name} is over ${MAX_NAME_BYTES} bytes: ${quote(value)}`);
}

function problemOf(fields: Record<string, unknown>, options: BatchOptions): Problem {
  const name = fields.problem ?? options.problem;
  if (name !== undefined) return findProblem(name);
  const fitting = PROBLEMS.filter(({ field }) => fields[field] != null);
  if (fitting.length === 1) return fitting[0];
  throw invalid('problem is missing: give it in the row, or as an option of the batch');
}

function caseOf(problem: Problem, fields: Record<string, unknown>, options: BatchOptions): Case {
  const checked = isPlainCase(problem, fields) ? fields : checkFields(SCHEMAS[problem.name], fields);
  // The batch's rule is for the problems that have it.
  const fallback = options.rule !== undefined && problem.rules.includes(options.rule) ? options.rule : undefined;
  return caseFromFields(problem, checked, { rule: checked.rule ?? fallback, strict: checked.strict ?? options.strict });
}

/** The usual row, which needs no schema: `caseFromFields` finds all that can be wrong with it, in the same words. */
function isPlainCase({ field, rules }: Problem, fields: Fields): fields is CaseFields {
  const { input, n, k, rule, strict } = fields;
  const hasKnownRule = rule == null || (typeof rule === 'string' && rules.includes(rule));
  return (
    typeof fields[field] === 'string' &&
    (typeof k === 'number' || typeof k === 'string') &&
    hasKnownRule &&
    (input ?? n ?? strict) == null
  );
}
