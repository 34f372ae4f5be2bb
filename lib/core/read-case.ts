import * as v from 'valibot';
import type { Problem } from '../problems/problem.js';
import { type Case, checkDraft, type Draft } from './case.js';
import { splitContestText } from './contest-text.js';
import { invalid } from './errors.js';
import { caseEntries, checkFields, type Fields, type FieldsSchema } from './fields.js';
import { isRecord, looksLikeJson, parseJson } from './json.js';
import { findRule } from './registry.js';
import { quote } from './wording.js';

/** What was asked for beside the case: in a query, a flag or the library's options. */
export interface CaseOptions {
  readonly rule?: string | null;
  readonly strict?: boolean | null;
}

const schemas = new Map<Problem, FieldsSchema>();

/** Reads contest text, JSON text or fields. */
export function readCase(problem: Problem, input: unknown, options: CaseOptions = {}): Case {
  if (typeof input === 'string' && !looksLikeJson(input)) return caseFromFields(problem, { input }, options);
  const value = typeof input === 'string' ? parseJson(input) : input;
  if (!isRecord(value)) throw invalid(`a case is contest text or an object of fields, but this is ${quote(value)}`);
  if (!schemas.has(problem)) schemas.set(problem, v.strictObject(caseEntries(problem)));
  return caseFromFields(problem, checkFields(schemas.get(problem) as FieldsSchema, value), options);
}

/** Requires: `fields` fits the problem's `caseEntries`. */
export function caseFromFields(problem: Problem, fields: Fields, options: CaseOptions = {}): Case {
  const rule = findRule(problem, options.rule ?? fields.rule);
  if (fields.rule != null && fields.rule !== rule) {
    throw invalid(`the rule asked for is ${quote(rule)}, but the case says ${quote(fields.rule)}`);
  }
  const strict = Boolean(options.strict || fields.strict);
  if (fields.input == null) return checkDraft(problem, rule, draftOf(problem, fields), strict);

  const parsed = checkDraft(problem, rule, splitContestText(problem, rule, fields.input), strict);
  refuseDisagreement('n', fields.n, parsed.text.length);
  refuseDisagreement('k', fields.k, parsed.k);
  refuseDisagreement(problem.field, fields[problem.field], parsed.text);
  return parsed;
}

function draftOf({ field }: Problem, fields: Fields): Draft {
  const text = fields[field];
  if (text == null) throw invalid(`${field} is missing: give ${field} and k, or contest text as input`);
  if (fields.k == null) throw invalid('k is missing');
  return { text: String(text), k: fields.k, n: fields.n };
}

function refuseDisagreement(name: string, given: unknown, inInput: string | number): void {
  if (given == null || (typeof inInput === 'number' ? Number(given) : String(given)) === inInput) return;
  throw invalid(`${name} is ${quote(given)}, but in input it is ${quote(inInput)}`);
}
