import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { solutionOf } from '../../lib/answers/solution.js';
import { formatContestText } from '../../lib/cases/contest-text.js';
import { cornerCases, generateCase, suiteSize } from '../../lib/cases/generate.js';
import { validateContestText } from '../../lib/cases/validate.js';
import { checkOutput } from '../../lib/judge/check.js';
import { findProblem, PROBLEMS } from '../../lib/problems/registry.js';
import { LIMITED_SOLUTIONS, WRONG_SOLUTIONS } from '../problems/wrong-solutions.js';

const suite = (problem, rule, options) =>
  Array.from({ length: suiteSize(problem) }, (_, index) => generateCase(problem, rule, index, options));
const defaultSuite = (problem, rule, seed) => [
  ...suite(problem, rule, { seed }),
  ...cornerCases(problem, rule, { seed }),
];
const SEEDS = Array.from({ length: 20 }, (_, i) => String(i + 1));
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
      const cases = defaultSuite(findProblem(problem), rule, String(seed)).filter(({ text }) => text.length <= 100);
      if (cases.every((made) => checkOutput(made, run(made.text, made.k)).verdict === 'accepted')) missedBy.push(seed);
    }
    expect(missedBy).toEqual([]);
  },
);

test.each(LIMITED_SOLUTIONS)('the default suite catches a $rule solution that $name', ({ problem, rule, fails }) => {
  const catches = (seed) => defaultSuite(findProblem(problem), rule, seed).some(({ text, k }) => fails(text, k));
  expect(SEEDS.filter((seed) => !catches(seed))).toEqual([]);
});

test.each(variants)('the default suite for %s (%s) is valid, and under 100 cases and 20 MB', (name, rule) => {
  const problem = findProblem(name);
  const cases = defaultSuite(problem, rule, '1').map((made) =>
    validateContestText(problem, rule, Buffer.from(formatContestText(made))),
  );
  expect(cases.length).toBeLessThan(100);
  expect(cases.reduce((bytes, parsed) => bytes + parsed.text.length + solutionOf(parsed).length + 30, 0)).toBeLessThan(
    20e6,
  );
});

// A seed's cases are a promise. New corners go after these, which never change.
test.each([
  ['dictionary-order', null, 91, '355f96a9c4511319'],
  ['matchstick-number', 'statement', 81, '5d2c138930ad2c44'],
  ['matchstick-number', 'conserved', 88, 'fa5ef9bd277f7324'],
  ['matchstick-number', 'segments', 94, '0f3b3d415e6fb1b9'],
])('seed 1 gives %s (%s) the %i cases that it always did', (name, rule, count, digest) => {
  const cases = defaultSuite(findProblem(name), rule, '1').slice(0, count);
  expect(
    createHash('sha256')
      .update(cases.map((made) => formatContestText(made)).join(''))
      .digest('hex')
      .slice(0, 16),
  ).toBe(digest);
});
