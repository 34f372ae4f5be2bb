import * as v from 'valibot';
import type { Problem } from '../problems/problem.js';
import { findRule, namedRules } from '../problems/registry.js';
import { invalid } from '../support/errors.js';
import { isRecord, looksLikeJson, parseJson } from '../support/json.js';
import { MAX_K, MAX_N } from '../support/limits.js';
import { checkFields, described, exactNumberSchema, jsonSwitch } from '../support/schema.js';
import { quote } from '../support/wording.js';
import { type Case, checkDraft, type Draft, EXPECTED_K, EXPECTED_N } from './case.js';
import { splitContestText } from './contest-text.js';

/** What was asked for beside the case: in a query, a flag or the library's options. */
export interface CaseOptions {
  readonly rule?: string | null;
  readonly strict?: boolean | null;
}

function wholeNumberSchema(min: number, max: number): v.GenericSchema<number | string> {
  return v.union([
    v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max)),
    v.pipe(v.string(), v.regex(/^\d+$/)),
  ]);
}

/** The fields of a case in JSON. The string itself is in the field that the problem names. */
export function caseEntries(problem: Problem) {
  const rules = namedRules(problem);
  const text: v.ObjectEntries = {
    [problem.field]: described(
      v.nullish(v.union([v.string(), exactNumberSchema])),
      `a string, each character ${problem.alphabet.description}`,
    ),
  };
  return {
    input: described(v.nullish(v.string()), `contest text, "n k ${problem.field}", as a string`),
    ...text,
    n: described(v.nullish(wholeNumberSchema(1, MAX_N)), EXPECTED_N),
    k: described(v.nullish(wholeNumberSchema(0, MAX_K)), EXPECTED_K),
    rule: rules.length
      ? described(v.nullish(v.picklist(rules)), `one of ${rules.join(', ')}`)
      : described(v.optional(v.null()), `left out, as ${problem.name} takes no rule`),
    strict: jsonSwitch("true applies the contest's own limits"),
  };
}

type CaseSchema = v.StrictObjectSchema<ReturnType<typeof caseEntries>, undefined>;
export type CaseFields = v.InferOutput<CaseSchema> & Record<string, unknown>;

const schemas = new Map<Problem, CaseSchema>();

/** Reads contest text, JSON text or fields. */
export function readCase(problem: Problem, input: unknown, options: CaseOptions = {}): Case {
  if (typeof input === 'string' && !looksLikeJson(input)) return caseFromFields(problem, { input }, options);
  const value = typeof input === 'string' ? parseJson(input) : input;
  if (!isRecord(value)) throw invalid(`a case is contest text or an object of fields, but this is ${quote(value)}`);
  const schema = schemas.get(problem) ?? v.strictObject(caseEntries(problem));
  schemas.set(problem, schema);
  return caseFromFields(problem, checkFields(schema, value), options);
}

export function caseFromFields(problem: Problem, fields: CaseFields, options: CaseOptions = {}): Case {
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

function draftOf({ field }: Problem, fields: CaseFields): Draft {
  const text = fields[field];
  if (text == null) throw invalid(`${field} is missing: give ${field} and k, or contest text as input`);
  if (fields.k == null) throw invalid('k is missing');
  return { text: String(text), k: fields.k, n: fields.n };
}

function refuseDisagreement(name: string, given: unknown, inInput: string | number): void {
  if (given == null || (typeof inInput === 'number' ? Number(given) : String(given)) === inInput) return;
  throw invalid(`${name} is ${quote(given)}, but in input it is ${quote(inInput)}`);
}
