import * as v from 'valibot';
import type { Problem, Run } from '../problems/problem.js';
import { EXPECTED_K, EXPECTED_N } from './case.js';
import { invalid, type KmovesError } from './errors.js';
import { isRecord } from './json.js';
import { MAX_K, MAX_N } from './limits.js';
import { namedRules } from './registry.js';
import { quote } from './wording.js';

/** A case in JSON. The string itself is in the field that the problem names. */
export interface Fields {
  readonly input?: string | null;
  readonly n?: number | string | null;
  readonly k?: number | string | null;
  readonly rule?: string | null;
  readonly strict?: boolean | null;
  readonly [field: string]: unknown;
}

export type OutputField = string | number | null | readonly Run[];

/** A description completes "… must be": it is both the error's wording and the OpenAPI text. */
export function described<Schema extends v.GenericSchema>(schema: Schema, expected: string): v.GenericSchema {
  return v.pipe(schema, v.description(expected));
}

export function optional(schema: v.GenericSchema, expected: string): v.GenericSchema {
  return described(v.nullish(schema), expected);
}

function count(min: number, max: number): v.GenericSchema {
  return v.union([
    v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max)),
    v.pipe(v.string(), v.regex(/^\d+$/)),
  ]);
}

const exactNumber = v.pipe(
  v.number(),
  v.integer(),
  v.minValue(Number.MIN_SAFE_INTEGER),
  v.maxValue(Number.MAX_SAFE_INTEGER),
);

export const runsSchema = v.array(
  v.strictObject({ text: v.string(), repeat: v.pipe(v.number(), v.integer(), v.minValue(0)) }),
);

export const outputSchema = described(
  v.union([v.string(), exactNumber, v.null(), runsSchema]),
  'a string, or a list of runs such as [{"text": "1", "repeat": 5}]',
);

export function caseEntries(problem: Problem): v.ObjectEntries {
  const rules = namedRules(problem);
  return {
    input: optional(v.string(), `contest text, "n k ${problem.field}", as a string`),
    [problem.field]: optional(
      v.union([v.string(), exactNumber]),
      `a string, each character ${problem.alphabet.description}`,
    ),
    n: optional(count(1, MAX_N), EXPECTED_N),
    k: optional(count(0, MAX_K), EXPECTED_K),
    rule: rules.length
      ? optional(v.picklist(rules), `one of ${rules.join(', ')}`)
      : described(v.optional(v.null()), `left out, as ${problem.name} takes no rule`),
    strict: optional(v.boolean(), "true or false (true applies the contest's own limits)"),
  };
}

export type FieldsSchema = v.GenericSchema & { readonly entries: v.ObjectEntries };

/** Returns `value` if it fits; otherwise the error names the first field that does not. */
export function checkFields<Checked = Fields>(schema: FieldsSchema, value: unknown, noun = 'field'): Checked {
  if (!isRecord(value)) throw invalid(`expected an object of ${noun}s, but found ${quote(value)}`);
  // Stopping early keeps a long list of bad runs from filling the memory with issues.
  const { issues } = v.safeParse(schema, value, { abortEarly: true });
  if (!issues) return value as Checked;

  // A misspelt field also makes the right one go missing: the misspelling is the cause.
  const names = schema.type === 'strict_object' ? Object.keys(value) : [];
  const unknown = names.find((name) => !Object.hasOwn(schema.entries, name));
  if (unknown !== undefined) {
    const known = Object.keys(schema.entries).join(', ');
    throw invalid(`unknown ${noun} ${quote(unknown)}; the ${noun}s are ${known}`);
  }
  const name = String(issues[0].path?.[0].key);
  const given = value[name];
  if (given === undefined) throw invalid(`${name} is missing`);
  const rounded = typeof given === 'number' && Math.abs(given) > Number.MAX_SAFE_INTEGER;
  if (rounded && v.is(schema.entries[name], '0') && name !== 'k' && name !== 'n') {
    throw unsafeNumber(name);
  }
  throw invalid(`${name} must be ${v.getDescription(schema.entries[name])}, but is ${quote(given)}`);
}

export function unsafeNumber(name: string): KmovesError {
  return invalid(`${name} is a JSON number past the safe integers, so it may have been rounded; send it as a string`);
}

const outputAlone = v.object({ output: outputSchema });

export function checkOutputField(output: unknown): OutputField {
  return typeof output === 'string' ? output : checkFields<{ output: OutputField }>(outputAlone, { output }).output;
}
