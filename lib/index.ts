import { type Explanation, explainCase } from './answers/explanation.js';
import { piecesOf } from './answers/runs.js';
import { runsOf, type Solution, solutionOf } from './answers/solution.js';
import type { Case } from './cases/case.js';
import { readCase } from './cases/read.js';
import { checkOutput, checkOutputField } from './judge/check.js';
import type { Verdict } from './judge/verdict.js';
import type { Run } from './problems/problem.js';
import { findProblem, type KnownProblem } from './problems/registry.js';
import { invalid } from './support/errors.js';
import { isRecord } from './support/json.js';
import { quote } from './support/wording.js';

export type { Explanation } from './answers/explanation.js';
export type { Solution } from './answers/solution.js';
export type { Verdict, VerdictName } from './judge/verdict.js';
export type { Run, Slot, Step } from './problems/problem.js';
export { type ErrorCode, KmovesError } from './support/errors.js';

export type ProblemName = KnownProblem['name'];

type Named<Name extends ProblemName> = Extract<KnownProblem, { name: Name }>;

export type RuleName<Name extends ProblemName = ProblemName> = NonNullable<Named<Name>['rules'][number]>;

export interface Options<Name extends ProblemName = ProblemName> {
  readonly rule?: RuleName<Name> | null;
  /** Applies the contest's own limits. */
  readonly strict?: boolean;
}

/** Contest text such as `'7 2 atcoder'`, or fields such as `{ s: 'atcoder', k: 2 }`. */
export type Input<Name extends ProblemName = ProblemName> = Name extends ProblemName
  ?
      | string
      | (Options<Name> & { readonly input: string })
      | (Options<Name> & { readonly [Field in Named<Name>['field']]: string | number } & {
          readonly k: number | string;
          readonly n?: number | string;
        })
  : never;

/**
 * The best string within k moves, in O(n).
 * @throws {KmovesError} if the case is not valid.
 */
export function solve<Name extends ProblemName>(problem: Name, input: Input<Name>, options?: Options<Name>): Solution {
  return solutionOf(read(problem, input, options));
}

/**
 * Judges an output. A wrong output is a verdict, never an error.
 * @throws {KmovesError} if the case is not valid, or the output is a number that may have been rounded.
 */
export function check<Name extends ProblemName>(
  problem: Name,
  input: Input<Name>,
  output: string | number | null | readonly Run[],
  options?: Options<Name>,
): Verdict {
  return checkOutput(read(problem, input, options), checkOutputField(output));
}

/**
 * The solution of a small case, with the moves that make it.
 * @throws {KmovesError} if the case is not valid, or its answer is over 2,000 characters.
 */
export function explain<Name extends ProblemName>(
  problem: Name,
  input: Input<Name>,
  options?: Options<Name>,
): Explanation {
  return explainCase(read(problem, input, options));
}

/** A solution's answer in pieces of at most 64 KiB, however long it is. */
export function answerPieces(solution: Pick<Solution, 'answer' | 'runs'>): Generator<string> {
  return piecesOf(runsOf(solution));
}

function read(problem: string, input: unknown, options: unknown = {}): Case {
  if (!isRecord(options)) throw invalid(`the options must be an object such as { rule }, but are ${quote(options)}`);
  for (const name in options) {
    if (name !== 'rule' && name !== 'strict')
      throw invalid(`unknown option ${quote(name)}; the options are rule, strict`);
  }
  return readCase(findProblem(problem), input, options);
}
