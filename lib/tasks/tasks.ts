import { type Solution, solutionOf } from '../answers/solution.js';
import type { Instance, Problem } from '../problems/problem.js';
import { findRule } from '../problems/registry.js';
import { invalid } from '../support/errors.js';
import { MAX_K, MAX_N, MAX_ROWS } from '../support/limits.js';
import { grouped, quote } from '../support/wording.js';
import { drawCases, SPLITS, type Span, type Split } from './draw.js';

/** One number, or the two ends of a range: `8`, `[4, 12]` or `'4-12'`. */
export type Amount = number | readonly [low: number, high: number] | string;

export interface TaskOptions {
  readonly rule?: string | null;
  /** The same seed and options give the same tasks. 0 if left out. */
  readonly seed?: string | number;
  /** 100 if left out. */
  readonly count?: number;
  /** 4 to 12 if left out. */
  readonly n?: Amount;
  /** 1 to n if left out. */
  readonly k?: Amount;
  /** `test` and `train` share no case, and `all` draws from both. `test` if left out. */
  readonly split?: Split;
}

/** A case as a row of a batch, with its string in the problem's own field. */
export interface Task extends Pick<Solution, 'problem' | 'rule' | 'k' | 'answer' | 'runs'> {
  readonly id: string;
  readonly prompt: string;
}

/** @throws {KmovesError} before the first task, if an option is wrong or too few tasks exist. */
export function makeTasks(problem: Problem, options: TaskOptions): Generator<Task> {
  const { seed = 0, count = 100, n = '4-12', k, split = 'test' } = options;
  if (!Number.isInteger(count) || count < 1 || count > MAX_ROWS) {
    throw invalid(`count must be a whole number from 1 to ${grouped(MAX_ROWS)}, but is ${quote(count)}`);
  }
  if (!SPLITS.includes(split)) throw invalid(`split must be test, train or all, but is ${quote(split)}`);
  const rule = findRule(problem, options.rule);
  const spans = { n: spanOf('n', n, 1, MAX_N), k: k === undefined ? k : spanOf('k', k, 0, MAX_K) };
  const cases = drawCases({ problem, rule, split, ...spans }, count, String(seed));
  const introduction = introductionTo(problem, rule);

  return (function* () {
    for (const parsed of cases) {
      const { answer, runs } = solutionOf(parsed);
      const prompt = `${introduction}\n\nNow solve this one: ${statementOf(problem, parsed)}\n\n${REQUEST}`;
      const { id, text, k } = parsed;
      const task = { id, problem: problem.name, rule, [problem.field]: text, k, prompt, answer };
      yield runs ? { ...task, runs } : task;
    }
  })();
}

function spanOf(name: string, amount: Amount, min: number, max: number): Span {
  const text = Array.isArray(amount) ? amount.join('-') : String(amount);
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  const [low, high] = [Number(first), Number(last)];
  if (min <= low && low <= high && high <= max) return [low, high];
  throw invalid(
    `${name} must be a number or a rising range such as 4-12, within ${min} to ${grouped(max)}, but is ${quote(text)}`,
  );
}

const REQUEST = 'End your reply with the answer alone between <answer> and </answer>, written out in full.';

const statementOf = ({ field }: Problem, { text, k }: Instance): string => `${field} = ${text}, k = ${k}`;

function introductionTo(problem: Problem, rule: string | null): string {
  const { rules, example } = problem.prompt(rule);
  return `${rules}\n\nExample: ${statementOf(problem, example)} gives ${example.answer}. ${example.how}`;
}
