import * as v from 'valibot';
import type { Case } from '../cases/case.js';
import { stepSchema } from '../problems/problem.js';
import { KmovesError } from '../support/errors.js';
import { MAX_EXPLAINED_LENGTH } from '../support/limits.js';
import { described, type TypeOf } from '../support/schema.js';
import { grouped } from '../support/wording.js';
import { solutionOf, solutionSchema } from './solution.js';

export type Explanation = TypeOf<typeof explanationSchema>;
export const explanationSchema = v.object({
  ...solutionSchema.entries,
  answer: v.string(),
  before: described(v.string(), "The case's string, as parsed."),
  steps: described(v.array(stepSchema), 'Their costs add up to moves.'),
});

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
