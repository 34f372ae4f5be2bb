import { type Explanation, explainCase } from './answers/explanation.js';
import { piecesOf } from './answers/runs.js';
import { runsOf, type Solution, solutionOf } from './answers/solution.js';
import type { Case } from './cases/case.js';
import { type CaseOptions, readCase } from './cases/read.js';
import { checkReply } from './judge/check.js';
import { checkOutputField, extractionFor } from './judge/submission.js';
import type { Verdict } from './judge/verdict.js';
import type { Run } from './problems/problem.js';
import { findProblem, type KnownProblem } from './problems/registry.js';
import { invalid } from './support/errors.js';
import { isRecord } from './support/json.js';
import { quote } from './support/wording.js';
import { type Task as AnyTask, type TaskOptions as AnyTaskOptions, makeTasks } from './tasks/tasks.js';

export type { Explanation } from './answers/explanation.js';
export type { Solution } from './answers/solution.js';
export type { Verdict, VerdictName } from './judge/verdict.js';
export type { Run, Slot, Step } from './problems/problem.js';
export { type ErrorCode, KmovesError } from './support/errors.js';
export type { Amount } from './tasks/tasks.js';

export type ProblemName = KnownProblem['name'];

type Named<Name extends ProblemName> = Extract<KnownProblem, { name: Name }>;

export type RuleName<Name extends ProblemName = ProblemName> = NonNullable<Named<Name>['rules'][number]>;

export interface Options<Name extends ProblemName = ProblemName> {
  readonly rule?: RuleName<Name> | null;
  /** Applies the contest's own limits. */
  readonly strict?: boolean;
}

export interface CheckOptions<Name extends ProblemName = ProblemName> extends Options<Name> {
  /** Takes the answer from prose. It is on for a task, whose reply is prose, unless it is `false`. */
  readonly extract?: boolean;
  /** Takes only a marked answer from prose: the safe mode for rewards. */
  readonly marked?: boolean;
}

export type TaskOptions<Name extends ProblemName = ProblemName> = AnyTaskOptions & Pick<Options<Name>, 'rule'>;

export type Task<Name extends ProblemName = ProblemName> = Name extends ProblemName
  ? AnyTask & { readonly problem: Name; readonly rule: Named<Name>['rules'][number] } & {
      readonly [Field in Named<Name>['field']]: string;
    }
  : never;

/** Contest text such as `'7 2 atcoder'`, fields such as `{ s: 'atcoder', k: 2 }`, or a task. */
export type Input<Name extends ProblemName = ProblemName> = Name extends ProblemName
  ?
      | string
      | Task<Name>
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
  options: CheckOptions<Name> = {},
): Verdict {
  const parsed = read(problem, input, options, [...CASE_OPTIONS, 'extract', 'marked']);
  const { extract, marked } = options;
  return checkReply(parsed, checkOutputField(output), extractionFor({ extract: extract ?? isTask(input), marked }));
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

/**
 * Different cases with prompts and answers, made as they are asked for. Each id names its case.
 * @throws {KmovesError} if an option is wrong, or the ranges hold too few tasks.
 */
export function tasks<Name extends ProblemName>(problem: Name, options: TaskOptions<Name> = {}): Generator<Task<Name>> {
  refuseUnknown(options, ['rule', 'seed', 'count', 'n', 'k', 'split']);
  return makeTasks(findProblem(problem), options) as Generator<Task<Name>>;
}

/** A solution's answer in pieces of at most 64 KiB, however long it is. */
export function answerPieces(solution: Pick<Solution, 'answer' | 'runs'>): Generator<string> {
  return piecesOf(runsOf(solution));
}

const CASE_OPTIONS = ['rule', 'strict'];

function read(problem: string, input: unknown, options: CaseOptions = {}, known = CASE_OPTIONS): Case {
  refuseUnknown(options, known);
  return readCase(findProblem(problem), isTask(input) ? caseOfTask(problem, input) : input, options);
}

function isTask(input: unknown): input is Record<string, unknown> {
  return isRecord(input) && 'id' in input && 'problem' in input;
}

function caseOfTask(expected: string, task: Record<string, unknown>): Record<string, unknown> {
  const { problem, id: _id, prompt: _prompt, answer: _answer, runs: _runs, ...fields } = task;
  if (problem !== expected) throw invalid(`the task is for ${quote(problem)}, not ${expected}`);
  return fields;
}

function refuseUnknown(options: unknown, known: readonly string[]): void {
  if (!isRecord(options)) throw invalid(`the options must be an object such as { rule }, but are ${quote(options)}`);
  for (const name in options) {
    if (!known.includes(name)) throw invalid(`unknown option ${quote(name)}; the options are ${known.join(', ')}`);
  }
}
