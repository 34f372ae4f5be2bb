import { expect, test } from 'vitest';
import { solutionOf } from '../../lib/answers/solution.js';
import { formatContestText } from '../../lib/cases/contest-text.js';
import { generateCase, suiteSize } from '../../lib/cases/generate.js';
import { validateContestText } from '../../lib/cases/validate.js';
import { checkOutput } from '../../lib/judge/check.js';
import { findProblem, PROBLEMS } from '../../lib/problems/registry.js';
import { WRONG_SOLUTIONS } from '../problems/wrong-solutions.js';

const suite = (problem, rule, options) =>
  Array.from({ length: suiteSize(problem) }, (_, index) => generateCase(problem, rule, index, options));
const variants = PROBLEMS.flatMap((problem) => problem.rules.map((rule) => [problem.name, rule]));

test.each(variants)('every case for %s (%s) is a valid test file with a modest answer', (name, rule) => {
  const problem = findProblem(name);
  for (const options of [{ seed: '1' }, { seed: '2' }, { seed: '3', n: 1 }, { seed: '4', n: 2 }]) {
    for (const made of suite(problem, rule, options)) {
      const parsed = validateContestText(problem, rule, Buffer.from(formatContestText(made)));
      expect(parsed.text).toHaveLength(options.n ?? made.text.length);
      expect(solutionOf(parsed).length).toBeLessThanOrEqual(200_000);
    }
  }
});

test('a seed always gives the same cases, and another seed gives others', () => {
  const texts = (seed) => suite(PROBLEMS[0], PROBLEMS[0].rules[0], { seed }).map(({ text }) => text);
  expect(texts('7')).toEqual(texts('7'));
  expect(texts('7')).not.toEqual(texts('8'));
});

test.each(WRONG_SOLUTIONS)(
  'the default suite catches a $problem ($rule) solution that $name',
  ({ problem, rule, run }) => {
    const missedBy = [];
    for (let seed = 1; seed <= 20; seed++) {
      // The slow twins inside some wrong solutions cannot take the largest cases.
      const cases = suite(findProblem(problem), rule, { seed: String(seed) }).filter(({ text }) => text.length <= 100);
      if (cases.every((made) => checkOutput(made, run(made.text, made.k)).verdict === 'accepted')) missedBy.push(seed);
    }
    expect(missedBy).toEqual([]);
  },
);
