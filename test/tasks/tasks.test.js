import { describe, expect, test } from 'vitest';
import { joinRuns } from '../../lib/answers/runs.js';
import { answerTo } from '../../lib/answers/solution.js';
import { check, explain, solve, tasks } from '../../lib/index.js';
import { PROBLEMS } from '../../lib/problems/registry.js';
import { MAX_K, MAX_N } from '../../lib/support/limits.js';
import { HEAD_LENGTH, readTaskId, taskCase } from '../../lib/tasks/id.js';
import { WRONG_SOLUTIONS } from '../problems/wrong-solutions.js';

const VARIANTS = PROBLEMS.flatMap((problem) => problem.rules.map((rule) => ({ problem, name: problem.name, rule })));

describe.each(VARIANTS)('$name ($rule)', ({ problem, name, rule }) => {
  test("the prompt's example is the solver's answer", () => {
    const { text, k, answer } = problem.prompt(rule).example;
    expect(solve(name, { [problem.field]: text, k, rule }).answer).toBe(answer);
  });

  test.each([
    { count: 2000 },
    { count: 60, n: '1-2', k: [2, 3], split: 'all' },
    { count: 3, n: 1_000_000, k: 999_999 },
  ])('with %j no task repeats, none is its own answer, and each id names its case', (options) => {
    const made = [...tasks(name, { ...options, rule, seed: 1 })];
    expect(new Set(made.map((task) => `${task[problem.field]} ${task.k}`)).size).toBe(options.count);
    for (const { id, prompt, answer, k, [problem.field]: text } of made) {
      expect(id).toMatch(/^[A-Za-z0-9_-]{1,64}$/);
      const named = readTaskId(id);
      expect({
        name: named.problem.name,
        rule: named.rule,
        k: named.k,
        hasItsText: named.text === text,
        isOwnAnswer: answer === text,
        hasRightAnswer: answer === joinRuns(answerTo(named).runs),
      }).toEqual({ name, rule, k, hasItsText: true, isOwnAnswer: false, hasRightAnswer: true });
      expect(prompt.includes(`${text}, k = ${k}\n`) && prompt.includes('<answer>')).toBe(true);
    }
  });

  test('a task is an input, under its own rule', () => {
    for (const task of tasks(name, { rule, count: 20 })) {
      expect(solve(name, task).answer).toBe(task.answer);
      expect(explain(name, task).answer).toBe(task.answer);
      expect(check(name, task, `<answer>${task.answer}</answer>`, { marked: true }).verdict).toBe('accepted');
    }
  });

  test('the longest id fits', () => {
    expect(
      taskCase(problem, rule, MAX_N, MAX_K, problem.alphabet.symbols[1].repeat(HEAD_LENGTH)).id.length,
    ).toBeLessThanOrEqual(64);
  });
});

// Providers hold these ids for users. Never edit one.
test.each([
  ['km1-do-5-4-foczh-vchb0w', 'dictionary-order', null, 'foczh', 4],
  ['km1-do-30-12-foczhqpwwjcojqizujfa-o0yyo6', 'dictionary-order', null, 'foczhqpwwjcojqizujfawcdgbdvmsm', 12],
  ['km1-mn_sta-4-2-1519-mlxoy8', 'matchstick-number', 'statement', '1519', 2],
  ['km1-mn_con-24-10-15192658831536397320-vrpgyd', 'matchstick-number', 'conserved', '151926588315363973206386', 10],
  ['km1-mn_seg-3-3-151-op20e5', 'matchstick-number', 'segments', '151', 3],
])('%s names the case that it always did', (id, name, rule, text, k) => {
  expect(readTaskId(id)).toMatchObject({ problem: { name }, rule, text, k });
});

test.each([
  ['name', ({ name }) => name],
  ['field', ({ field }) => field],
  ['task code', ({ rules, taskCode }) => rules.map(taskCode)],
])('no two problems or rules share a %s, by which a row finds its problem', (_, claimsOf) => {
  const claims = PROBLEMS.flatMap(claimsOf);
  expect([...new Set(claims)]).toEqual(claims);
});

test('no id with one character changed, dropped or added names a case', () => {
  const [{ id }] = tasks('matchstick-number', { n: 25, count: 1 });
  const mistyped = [...id].flatMap((_, at) =>
    ['', ...'0159az-_A'].flatMap((typed) => [0, 1].map((cut) => id.slice(0, at) + typed + id.slice(at + cut))),
  );
  expect(mistyped.filter((each) => each !== id && readTaskId(each)?.text)).toEqual([]);
});

test('a seed gives the same tasks again, and another seed gives others', () => {
  const ids = (seed) => [...tasks('dictionary-order', { seed })].map(({ id }) => id);
  expect(ids(7)).toEqual(ids('7'));
  expect(ids(7)).not.toEqual(ids(8));
  expect(ids(7)).toHaveLength(100);
});

test.each([
  [null, 'swaps with the last letter that fits', { n: '8-12', k: '2-4' }, 9978],
  ['conserved', 'strips sticks greedily', {}, 8589],
  ['segments', 'strips sticks greedily', {}, 7276],
])('under %s, a wrong program that %s solves as many tasks as the docs say, with %j', (rule, name, ranges, solved) => {
  const { problem, run } = WRONG_SOLUTIONS.find((each) => each.rule === rule && each.name === name);
  const all = [...tasks(problem, { rule, seed: 1, count: 10_000, ...ranges })];
  expect(all.filter(({ s, digits, k, answer }) => run(s ?? digits, k) === answer)).toHaveLength(solved);
});

test('a task of another problem is refused', () => {
  const [task] = tasks('dictionary-order');
  expect(() => solve('matchstick-number', task)).toThrow('the task is for "dictionary-order"');
});

describe('split', () => {
  const cases = (options) =>
    [...tasks('matchstick-number', { rule: 'segments', n: 4, ...options })].map(({ digits, k }) => `${digits} ${k}`);

  test('gives sets that share no case, whatever the seed and the rule', () => {
    const training = new Set(cases({ split: 'train', seed: 1, count: 20_000 }));
    for (const rule of ['segments', 'conserved'])
      expect(cases({ split: 'test', seed: 2, count: 1000, rule }).filter((each) => training.has(each))).toEqual([]);
  });

  // Users keep the sets that they drew. Never edit these.
  test('assigns the cases that it always did, and is test when it is left out', () => {
    expect(cases({ split: 'test', count: 4 })).toEqual(['2035 4', '4581 4', '5943 4', '2558 4']);
    expect(cases({ count: 4 })).toEqual(cases({ split: 'test', count: 4 }));
    expect(cases({ split: 'all', count: 4 })).toEqual(['1519 2', '5883 1', '3639 4', '2035 4']);
    expect(() => tasks('dictionary-order', { n: 3, k: 3, split: 'test', count: 9999 })).toThrow(
      'hold 1,440 test tasks',
    );
  });
});

test('every task of a small space can be had', () => {
  expect([...tasks('dictionary-order', { n: 2, k: 2, split: 'all', count: (26 * 25) / 2 })]).toHaveLength(325);
});

test.each([
  [{ n: 2, k: 2, split: 'all', count: 326 }, 'hold 325 tasks'],
  [{ n: 2, k: 2, count: 325 }, 'draw from the split all'],
  [{ n: '1-1000000', k: '0-1' }, 'hold 0 test tasks'],
  [{ n: 1, k: '0-1000000000' }, 'hold 0 test tasks'],
  [{ n: '12-4' }, 'n must be a number or a rising range'],
  [{ k: -1 }, 'k must be'],
  [{ count: 0 }, 'count must be'],
  [{ split: 'dev' }, 'split must be test, train or all'],
  [{ size: 1 }, 'unknown option "size"'],
])('%j is refused before the first task', (options, cause) => {
  expect(() => tasks('dictionary-order', options)).toThrow(cause);
});
