import { invalid } from '../support/errors.js';
import { quote } from '../support/wording.js';
import * as all from './all.js';
import type { Problem } from './problem.js';

export type KnownProblem = (typeof all)[keyof typeof all];

/** A row finds its problem by name, by field or by a task's code, so no two share one. A test holds them to that. */
export const PROBLEMS: readonly Problem[] = Object.values(all);

export function findProblem(name: unknown): Problem {
  const problem = PROBLEMS.find((candidate) => candidate.name === name);
  if (problem) return problem;
  throw invalid(`unknown problem ${quote(name)}; the problems are ${PROBLEMS.map((p) => p.name).join(', ')}`);
}

export function namedRules(problem: Problem): string[] {
  return problem.rules.filter((rule) => rule !== null);
}

/** The rule asked for, or the problem's default. */
export function findRule(problem: Problem, rule: unknown): string | null {
  if (rule === undefined || rule === null) return problem.rules[0];
  if (typeof rule === 'string' && problem.rules.includes(rule)) return rule;
  const rules = namedRules(problem);
  if (rules.length === 0) throw invalid(`${problem.name} takes no rule, but the rule ${quote(rule)} was given`);
  throw invalid(`unknown rule ${quote(rule)}; the rules are ${rules.join(', ')}`);
}
