import type { Step } from '../problems/problem.js';
import type { Case } from './case.js';
import { KmovesError } from './errors.js';
import { MAX_EXPLAINED_LENGTH } from './limits.js';
import { type Solution, solutionOf } from './solution.js';
import { grouped } from './wording.js';

export interface Explanation extends Solution {
  /** The case's string, as parsed. */
  readonly before: string;
  readonly answer: string;
  /** Their costs add up to `moves`. */
  readonly steps: readonly Step[];
}

export function explainCase(parsed: Case): Explanation {
  const solution = solutionOf(parsed);
  const { answer, length } = solution;
  if (answer === null || length > MAX_EXPLAINED_LENGTH) {
    throw new KmovesError(
      'too_large',
      `explain takes answers of up to ${grouped(MAX_EXPLAINED_LENGTH)} characters, and this one has ${grouped(length)}; use solve`,
    );
  }
  return { ...solution, answer, before: parsed.text, steps: parsed.problem.steps(parsed.text, answer, parsed.rule) };
}
