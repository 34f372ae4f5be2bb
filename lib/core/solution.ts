import type { Answer, Run } from '../problems/problem.js';
import type { Case } from './case.js';
import { MAX_NEW_SYMBOLS } from './limits.js';
import { joinRuns, lengthOf } from './runs.js';

export interface Solution {
  readonly problem: string;
  /** Null for a problem without rules. */
  readonly rule: string | null;
  readonly n: number;
  readonly k: number;
  /** Null when the answer is too long for one string: then `runs` holds it. */
  readonly answer: string | null;
  readonly runs?: readonly Run[];
  readonly length: number;
  readonly moves: number;
}

export function answerTo({ problem, rule, text, k }: Case): Answer {
  return problem.solve(text, k, rule);
}

export function solutionOf(parsed: Case, answer: Answer = answerTo(parsed), maxNew = MAX_NEW_SYMBOLS): Solution {
  const { rule, k } = parsed;
  const { runs, moves } = answer;
  const problem = parsed.problem.name;
  const n = parsed.text.length;
  const length = lengthOf(runs);
  if (runs.length > 1 && length - n > maxNew) return { problem, rule, n, k, answer: null, runs, length, moves };
  return { problem, rule, n, k, answer: joinRuns(runs), length, moves };
}

export function runsOf({ answer, runs }: Pick<Solution, 'answer' | 'runs'>): readonly Run[] {
  return answer === null ? (runs ?? []) : [{ text: answer, repeat: 1 }];
}
