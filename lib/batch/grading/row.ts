import * as v from 'valibot';
import type { Case } from '../../cases/case.js';
import { caseEntries, caseFromFields } from '../../cases/read.js';
import { checkOutputField, type OutputField } from '../../judge/check.js';
import { type Extraction, extractionFor } from '../../judge/extract.js';
import type { Verdict } from '../../judge/verdict.js';
import type { Problem } from '../../problems/problem.js';
import { findProblem, PROBLEMS } from '../../problems/registry.js';
import { type Failure, failureOf, invalid, KmovesError } from '../../support/errors.js';
import { isRecord, parsePythonJson } from '../../support/json.js';
import { MAX_NAME_BYTES } from '../../support/limits.js';
import { checkFields, MAY_BE_ROUNDED } from '../../support/schema.js';
import { exceedsBytes, UNDECODED } from '../../support/strings.js';
import { quote } from '../../support/wording.js';
import type { BatchOptions } from '../options.js';
import { type Notice, type RawRow, ROW_FIELDS } from '../read/raw-row.js';
import { fieldsOfCells, refuseRounded } from './cells.js';

/** A row as far as it could be understood: it has either a `case` or an `error`. */
export interface Row {
  id: string | number | null;
  line: number;
  group?: string;
  problem?: string;
  ignoredFields?: string[];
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

export function understandRow(raw: RawRow, options: BatchOptions): Row {
  const row: Row = {
    id: null,
    line: raw.line,
    notice: raw.notice,
    verdict: raw.verdict,
    extraction: extractionFor(options),
  };
  try {
    const fields = fieldsOf(raw);
    readLabels(row, fields);
    if (raw.error) return { ...row, error: raw.error };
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

function fieldsOf({ json, cells = {} }: RawRow): Record<string, unknown> {
  const fields = json === undefined ? fieldsOfCells(cells) : parsePythonJson(json);
  if (isRecord(fields)) return fields;
  throw invalid(`a row must be a JSON object, but this is ${quote(fields)}`);
}

function readLabels(row: Row, fields: Record<string, unknown>): void {
  for (const name in fields) {
    if (ROW_FIELDS.has(name) && (name !== 'custom_id' || fields.id == null)) continue;
    row.ignoredFields ??= [];
    row.ignoredFields.push(name);
  }
  row.id = label('id', fields.id ?? fields.custom_id);
  const group = label('group', fields.group);
  if (group !== null && group !== '') row.group = String(group);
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
    throw invalid(`${name} has bytes that could not be decoded: ${quote(value)}; save the file as UTF-8`);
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
  const checked = checkFields(SCHEMAS[problem.name], fields);
  // The batch's rule is for the problems that have it.
  const fallback = options.rule !== undefined && problem.rules.includes(options.rule) ? options.rule : undefined;
  return caseFromFields(problem, checked, { rule: checked.rule ?? fallback, strict: checked.strict ?? options.strict });
}
