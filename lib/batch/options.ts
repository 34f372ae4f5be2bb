import * as v from 'valibot';
import { described } from '../core/fields.js';
import { flag, flagValue, readQuery } from '../core/query.js';
import { findProblem, findRule, namedRules, PROBLEMS } from '../core/registry.js';

export interface BatchOptions {
  readonly problem?: string;
  readonly rule?: string;
  readonly strict?: boolean;
  readonly mode?: 'check';
  readonly extract?: boolean;
  readonly cache?: boolean;
}

function oneOf(names: readonly string[], meaning: string): v.GenericSchema {
  return described(v.optional(v.picklist(names)), `one of ${names.join(', ')} (${meaning})`);
}

export const optionEntries: v.ObjectEntries = {
  problem: oneOf(
    PROBLEMS.map(({ name }) => name),
    'for rows that name none',
  ),
  rule: oneOf([...new Set(PROBLEMS.flatMap(namedRules))], 'for rows that name none'),
  strict: flag("the contest's own limits, for rows that do not say"),
  mode: described(v.optional(v.literal('check')), 'check (a row without an output is then an error)'),
  extract: flag('takes each output from prose'),
  cache: flag('reads and fills the cache'),
};

/** Requires: `values` fits `optionEntries`. Equal options give equal JSON, as what is off is left out. */
export function optionsFrom(values: Partial<Record<string, string>>): BatchOptions {
  const { problem, rule, mode } = values;
  if (problem !== undefined) findRule(findProblem(problem), rule);
  return {
    ...(problem && { problem }),
    ...(rule && { rule }),
    ...(flagValue(values.strict) && { strict: true }),
    ...(mode === 'check' && { mode }),
    ...(flagValue(values.extract) && { extract: true }),
    ...(flagValue(values.cache) && { cache: true }),
  };
}

/** Reads options written as a query string, such as `mode=check&extract=true`. */
export function parseOptions(query: string): BatchOptions {
  return optionsFrom(readQuery(v.strictObject(optionEntries), query));
}
