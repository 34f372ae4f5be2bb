import * as v from 'valibot';
import type { Case } from '../../cases/case.js';
import { type CaseFields, caseEntries, caseFromFields } from '../../cases/read.js';
import type { Problem } from '../../problems/problem.js';
import { findProblem, PROBLEMS } from '../../problems/registry.js';
import { invalid, KmovesError } from '../../support/errors.js';
import { checkFields } from '../../support/schema.js';
import { quote } from '../../support/wording.js';
import { readTaskId } from '../../tasks/id.js';
import { CASE_FIELDS, type Fields, TEXT_FIELDS } from '../fields.js';
import type { BatchOptions } from '../options.js';
import type { RowFields } from './row-fields.js';

// A row's case comes from its own fields, from the case that was joined to it, or from a task's id.

/** A case's fields, not yet checked, and its problem. */
export interface FoundCase {
  readonly problem: Problem;
  readonly fields: Fields;
  readonly isTask: boolean;
}

const NO_CASE = "the row has no case, and its id is not a task's: give the case's fields, or join them with --cases";
const SCHEMAS = Object.fromEntries(PROBLEMS.map((problem) => [problem.name, v.object(caseEntries(problem))]));

export function findCase({ fields: own, joined }: RowFields, id: unknown, options: BatchOptions): FoundCase {
  const fields = joined ? withCase(own, joined, 'its case') : own;
  const task = readTaskId(id);
  if (task && !(task instanceof KmovesError)) {
    const { problem, rule, text, k } = task;
    const named = { problem: problem.name, rule, [problem.field]: text, k };
    return { problem, fields: withCase(fields, named, 'its id'), isTask: true };
  }
  if (id !== null && fields.k == null && TEXT_FIELDS.every((name) => fields[name] == null))
    throw task ?? invalid(NO_CASE);
  return { problem: problemOf(fields, options), fields, isTask: false };
}

export function caseOf({ problem, fields }: FoundCase, options: BatchOptions): Case {
  const checked = isPlainCase(problem, fields) ? fields : checkFields(SCHEMAS[problem.name], fields);
  // The batch's rule is for the problems that have it.
  const fallback = options.rule !== undefined && problem.rules.includes(options.rule) ? options.rule : undefined;
  return caseFromFields(problem, checked, { rule: checked.rule ?? fallback, strict: checked.strict ?? options.strict });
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

/** CSV's "2" and JSON's 2 are one value. */
const isSameValue = (a: unknown, b: unknown): boolean =>
  typeof a !== 'object' && typeof b !== 'object' && String(a) === String(b);

function problemOf(fields: Fields, options: BatchOptions): Problem {
  const name = fields.problem ?? options.problem;
  if (name !== undefined) return findProblem(name);
  const fitting = PROBLEMS.filter(({ field }) => fields[field] != null);
  if (fitting.length === 1) return fitting[0];
  throw invalid('problem is missing: give it in the row, or as an option of the batch');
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
