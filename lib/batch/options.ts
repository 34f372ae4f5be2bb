import * as v from 'valibot';
import { findProblem, findRule, namedRules, PROBLEMS } from '../problems/registry.js';
import { attempt, invalid, KmovesError } from '../support/errors.js';
import { MAX_NAME_BYTES } from '../support/limits.js';
import { checkFields, described, querySwitch, readQuery, type TypeOf } from '../support/schema.js';
import { parseFieldPaths, readLabel } from './fields.js';

/** An option as a query parameter, and as a flag of `kmoves evaluate`. */
interface OptionSpec<Value> {
  /** Reads the parameter's text. */
  readonly schema: v.OptionalSchema<v.GenericSchema<string, Value>, undefined>;
  readonly help: string;
  /** What the flag takes; left out for a switch. */
  readonly argument?: string;
  readonly choices?: readonly string[];
}

function onOrOff(help: string): OptionSpec<boolean> {
  return { schema: querySwitch(help), help };
}

function oneOf<Name extends string>(names: readonly Name[], help: string): OptionSpec<Name> {
  const expected = names.length === 1 ? names[0] : `one of ${names.join(', ')}`;
  return {
    schema: v.optional(described(v.picklist(names), `${expected} (${help})`)),
    help,
    argument: names.join('|'),
    choices: names,
  };
}

/**
 * Every option of a batch. An entry gives the flag, its help, the query parameter, its OpenAPI entry and the
 * playground's control.
 * Add new ones at the end: stored fingerprints hash the options in this order.
 */
const SPECS = {
  problem: oneOf(
    PROBLEMS.map(({ name }) => name),
    'for rows that name none',
  ),
  rule: oneOf([...new Set(PROBLEMS.flatMap(namedRules))], 'for rows that name none'),
  strict: onOrOff("the contest's own limits, for rows that do not say"),
  mode: oneOf(['check'], 'a row without an output is an error'),
  extract: onOrOff('take each output from prose'),
  cache: onOrOff("read and fill the deployment's cache"),
  marked: onOrOff('take only a marked answer from prose: the safe mode for rewards'),
  fields: {
    schema: v.optional(described(v.pipe(v.string(), v.maxLength(1000)), 'FIELD:PATH pairs, in up to 1,000 characters')),
    help: 'where fields are, by column or dotted path, as in output:resps.0.0,group:model',
    argument: 'field:path,…',
  },
  by: oneOf(['n', 'k', 'rule'], 'split each group by this value of its cases'),
  group: {
    schema: v.optional(described(v.pipe(v.string(), v.nonEmpty()), `a name of 1 to ${MAX_NAME_BYTES} bytes`)),
    help: "whose rows these are, such as a model's name, for rows that have no group",
    argument: 'name',
  },
};

export type OptionName = keyof typeof SPECS;
export const OPTION_NAMES = Object.keys(SPECS) as OptionName[];
export const BATCH_OPTIONS: Readonly<Record<OptionName, OptionSpec<unknown>>> = SPECS;

export const optionsSchema = v.strictObject(
  Object.fromEntries(OPTION_NAMES.map((name) => [name, SPECS[name].schema])) as {
    [Name in OptionName]: (typeof SPECS)[Name]['schema'];
  },
);
export type BatchOptions = TypeOf<typeof optionsSchema>;

/** Checks that the options fit together. What is off is left out, so that equal options give equal JSON. */
export function settleOptions(given: BatchOptions): BatchOptions {
  if (given.problem !== undefined) findRule(findProblem(given.problem), given.rule);
  parseFieldPaths(given.fields);
  const group = readLabel('group', given.group);
  if (group instanceof KmovesError) throw group;
  return Object.fromEntries(OPTION_NAMES.filter((name) => given[name]).map((name) => [name, given[name]]));
}

/** The options of a batch that grades another's rows again. An entry of `changes` that is undefined clears its option. */
export function inheritOptions(inherited: BatchOptions, changes: BatchOptions): BatchOptions {
  const options = attempt(() => settleOptions({ ...inherited, ...changes }));
  if (!(options instanceof KmovesError)) return options;
  throw invalid(`${options.message}. from= inherits that batch's options; an empty value, as in rule=, clears one`);
}

/** Reads options written as a query string, such as `mode=check&extract=true`. */
export function parseOptions(query: string): BatchOptions {
  return settleOptions(readQuery(optionsSchema, query));
}

/** The options among a command's flags. */
export function optionsOfFlags(flags: Partial<Record<OptionName, string | boolean>>): BatchOptions {
  const given = OPTION_NAMES.filter((name) => flags[name] !== undefined).map((name) => [name, String(flags[name])]);
  return settleOptions(checkFields(optionsSchema, Object.fromEntries(given), 'flag'));
}
