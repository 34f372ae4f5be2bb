import * as v from 'valibot';
import { countSchema, type TypeOf } from '../support/schema.js';

export const PICTURES = ['tiles', 'matchsticks'] as const;

/** What a problem provides. Everything outside `lib/problems/` works through this interface alone. */
export interface Problem<
  Name extends string = string,
  Field extends string = string,
  Rule extends string | null = string | null,
> {
  readonly name: Name;
  readonly title: string;
  readonly description: string;
  /** The JSON field that holds the string. */
  readonly field: Field;
  /** What the playground calls that field. */
  readonly label: string;
  readonly alphabet: Alphabet;
  readonly goal: 'smallest' | 'largest';
  /** Whether an answer may be longer than the case's string. */
  readonly canGrow: boolean;
  /** The first is the default. A problem with one way to count moves lists `null` alone. */
  readonly rules: readonly Rule[];
  /** A line on each named rule. */
  readonly ruleNotes?: Readonly<Record<string, string>>;
  /** How the playground draws its strings. */
  readonly picture: (typeof PICTURES)[number];
  /** Part of every cache key: raise it whenever an answer changes. */
  readonly version: number;
  readonly samples: readonly Instance[];
  /** A seed must give the same cases in every release, so this list never changes. New cases go at the end of `corners`. */
  readonly shapes: readonly Shape[];

  /** Names the problem and rule in a task's id, in up to nine letters and `_`. Users keep ids, so it never changes. */
  taskCode(rule: Rule): string;
  contest(rule: Rule): Contest;
  /** The cases that end a default suite. Each is within the contest's limits. */
  corners(rule: Rule): readonly Corner[];
  /** The rule in full, for someone who has never seen the problem. */
  prompt(rule: Rule): Prompt;
  solve(text: string, k: number, rule: Rule): Answer;
  /** The length of `solve`'s answer, found at a fraction of its cost. A problem with one rule needs none. */
  answerLength?(text: string, k: number, rule: Rule): number;
  /** How many of its symbols must be added, dropped or replaced before a word of the alphabet could be an answer. */
  slips(text: string, word: string): number;
  /** What an output costs by the definition. Shares no logic with `solve`, so each tests the other. */
  measure(text: string, output: Output, rule: Rule): Measure;
  /** The moves from `text` to a reachable `answer`. */
  steps(text: string, answer: string, rule: Rule): Step[];
  /** Lines of a terminal picture of `text`, with the changed places marked. */
  draw(text: string, changed: readonly boolean[]): string[];
}

export interface Instance {
  readonly text: string;
  readonly k: number;
}

export interface Prompt {
  readonly rules: string;
  /** `how` tells the moves that reach `answer`. A test holds the answer to the solver. */
  readonly example: Instance & { readonly answer: string; readonly how: string };
}

export interface Alphabet {
  /** ASCII, ascending, without gaps. */
  readonly symbols: string;
  /** Completes "… is not", as in "a digit". */
  readonly description: string;
}

/** The format and limits of the contest that a problem and rule come from. */
export interface Contest {
  readonly layout: 'n k text' | 'text k';
  readonly maxN: number;
  readonly maxK: number | 'n';
  readonly leadingZero: boolean;
}

/** `text`, written `repeat` times. */
export type Run = TypeOf<typeof runSchema>;
export const runSchema = v.strictObject({ text: v.string(), repeat: countSchema });

export interface Answer {
  /** A single run, unless the answer can be far longer than the input. */
  readonly runs: readonly Run[];
  readonly moves: number;
}

/** All that is kept of a well-formed output, which may be too long to hold. */
export interface Output {
  readonly length: number;
  /** How often each symbol of the alphabet occurs. */
  readonly counts: readonly number[];
  /** The last n symbols, or all of them if there are fewer. */
  readonly tail: string;
}

export type Measure = { readonly moves: number } | { readonly illegal: string };

export type Slot = TypeOf<typeof slotSchema>;
const slotSchema = v.object({ place: countSchema, segment: v.string() });

const anyStep = { cost: countSchema, text: v.string() };

/** One move or change. Places count from 1 at the left of the answer. */
export type Step = TypeOf<typeof stepSchema>;
export const stepSchema = v.variant('type', [
  v.object({ type: v.literal('letter'), letter: v.string(), from: countSchema, to: countSchema, ...anyStep }),
  v.object({ type: v.literal('stick'), from: slotSchema, to: slotSchema, ...anyStep }),
  v.object({ type: v.literal('digit'), place: countSchema, from: v.nullable(v.string()), to: v.string(), ...anyStep }),
]);

/** A family of test cases, named for the mistake that it exposes. */
export interface Shape {
  readonly name: string;
  readonly catches: string;
  /** Whether its cases have the largest n allowed, unless the user picks one. */
  readonly fullSize?: boolean;
  /** A case of `n` symbols. The generator clamps k to `maxK`. */
  make(random: Random, n: number, maxK: number): Instance;
}

/** One case of a size and a k that were chosen on purpose. */
export interface Corner {
  readonly name: string;
  readonly k: number;
  readonly text: string | ((random: Random) => string);
  /** Its answer is hundreds of megabytes, so it must be asked for. */
  readonly isHuge?: boolean;
}

/** Corners from a list such as `'80 1, 41 2'`, in which each is a string and its k. */
export function fixedCorners(name: string, list: string): Corner[] {
  return list.split(', ').map((entry) => {
    const [text, k] = entry.split(' ');
    return { name, text, k: Number(k) };
  });
}

/** One corner for each k. */
export function cornersAt(name: string, text: Corner['text'], budgets: readonly number[]): Corner[] {
  return budgets.map((k) => ({ name, text, k }));
}

export interface Random {
  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number;
  /** `length` symbols, each drawn from `symbols`. */
  text(symbols: string, length: number): string;
}
