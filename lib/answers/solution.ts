import * as v from 'valibot';
import type { Case } from '../cases/case.js';
import { type Answer, type Run, runSchema } from '../problems/problem.js';
import { MAX_NEW_SYMBOLS } from '../support/limits.js';
import { countSchema, described, type TypeOf } from '../support/schema.js';
import { joinRuns, lengthOf } from './runs.js';

export type Solution = TypeOf<typeof solutionSchema>;
export const solutionSchema = v.object({
  problem: v.string(),
  rule: described(v.nullable(v.string()), 'Null for a problem without rules.'),
  n: countSchema,
  k: countSchema,
  answer: described(v.nullable(v.string()), 'Null when it is too long: then runs holds it.'),
  runs: v.optional(v.array(runSchema)),
  length: countSchema,
  moves: countSchema,
});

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
