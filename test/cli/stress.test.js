import { expect, test } from 'vitest';
import { cornerCases, generateCase } from '../../lib/cases/generate.js';
import { shrink } from '../../lib/cli/stress/shrink.js';
import { checkOutput } from '../../lib/judge/check.js';
import { findProblem } from '../../lib/problems/registry.js';
import { WRONG_SOLUTIONS } from '../problems/wrong-solutions.js';
import { CLI, kmoves } from '../support/processes.js';

const stress = (args, ...command) => kmoves(['stress', ...args, '--seed', '1', '--', ...command]);
const report = async (args, ...command) => JSON.parse((await stress([...args, '--json'], ...command)).stdout);

test.each(WRONG_SOLUTIONS)(
  'a $problem ($rule) solution that $name shrinks to a minimal case',
  async ({ problem: name, rule, run: wrong }) => {
    const problem = findProblem(name);
    const fails = (each) => checkOutput(each, wrong(each.text, each.k)).verdict !== 'accepted';
    const cases = Array.from({ length: 200 }, (_, index) =>
      generateCase(problem, rule, index, { seed: 's', n: 30, maxN: 30 }),
    );
    const smallest = await shrink(
      [...cases, ...cornerCases(problem, rule, { seed: 's', maxN: 30 })].find((each) => each.k < 200 && fails(each)),
      async (each) => fails(each),
    );

    const { text, k } = smallest;
    const { maxK, leadingZero } = problem.contest(rule);
    const deletions = [...text]
      .map((_, i) => text.slice(0, i) + text.slice(i + 1))
      .filter((shorter) => shorter !== '' && (leadingZero || shorter[0] !== '0'))
      .map((shorter) => ({ ...smallest, text: shorter, k: maxK === 'n' ? Math.min(k, shorter.length) : k }));
    const lowerBudgets = Array.from({ length: k }, (_, lower) => ({ ...smallest, k: lower }));
    expect(fails(smallest)).toBe(true);
    expect([...deletions, ...lowerBudgets].filter(fails)).toEqual([]);
  },
);

test('shrinking can be stopped, and keeps the best case so far', async () => {
  const long = generateCase(findProblem('matchstick-number'), 'statement', 0, { seed: 's', n: 100_000 });
  let runs = 0;
  const isTooLong = async ({ text }) => ++runs > 0 && text.length > 30_000;
  const { text } = await shrink(long, isTooLong, () => runs >= 50);
  expect(runs).toBe(50);
  expect(text.length).toBeGreaterThan(30_000);
  expect(text.length).toBeLessThan(50_000);
});

test('a right program passes', async () => {
  const result = await stress(
    ['dictionary-order', '--count', '3', '--timeout', '60'],
    process.execPath,
    CLI,
    'solve',
    'dictionary-order',
  );
  expect(result).toMatchObject({
    code: 0,
    stdout: 'Passed 3 cases, with seed 1. The largest n tried was 4, and the largest k 2.\n',
  });
});

test('a wrong answer is shown with the input, both outputs, the reason and the seed', async () => {
  const { code, stdout } = await stress(['dictionary-order'], 'tail', '-n', '1');
  const [, input, expected, output] =
    /^Input:\n {2}2 2\n {2}(..)\nExpected:\n {2}(..)\nYour output:\n {2}(..)\nReason: not_optimal: .*\nSeed: 1\n$/.exec(
      stdout,
    );
  expect({ code, output, expected }).toEqual({ code: 1, output: input, expected: input[1] + input[0] });
});

test.each([
  ['crash', 'echo oops >&2; exit 7', { reason: 'the program ended with exit code 7', stderr: 'oops\n' }],
  ['crash', 'kill -SEGV $$', { reason: expect.stringMatching(/^the program ended with SIGSEGV; .*ulimit -s/) }],
  ['flood', 'yes', {}],
])('a %s (%s) is shrunk to the smallest case', async (outcome, script, details) => {
  const found = await report(['dictionary-order', '--timeout', '60'], 'sh', '-c', script);
  expect(found).toMatchObject({ outcome, input: expect.stringMatching(/^1 0\n.\n$/), ...details });
});

test('a program that cannot be started is a usage error', async () => {
  expect(await stress(['dictionary-order'], './absent')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot run ./absent'),
  });
});

test.each([
  ['statement', true],
  ['segments', false],
])('a pass under %s names --huge only if that adds a case', async (rule, isNamed) => {
  const solver = [process.execPath, CLI, 'solve', 'matchstick-number', '--rule', rule];
  const { stdout } = await stress(['matchstick-number', '--rule', rule, '--count', '1', '--timeout', '60'], ...solver);
  expect(stdout).toMatch(/^Passed 1 case/);
  expect(stdout.includes('--huge adds a case with k = 1,000,000,000.')).toBe(isNamed);
});
