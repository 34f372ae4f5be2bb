import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCase } from '../../lib/cases/read.js';
import { check, KmovesError, solve, tasks } from '../../lib/index.js';
import { checkOutput, StreamCheck } from '../../lib/judge/check.js';
import { findProblem } from '../../lib/problems/registry.js';
import * as letters from '../problems/dictionary-order/twins.js';
import * as sticks from '../problems/matchstick-number/twins.js';
import { allStrings, stringOf } from '../support/strings.js';
import { expectedVerdict, misjudgedNumbers } from './twins.js';

const matchsticks = findProblem('matchstick-number');

function checkStream(parsed, pieces) {
  const check = new StreamCheck(parsed);
  for (const piece of pieces) if (!check.read(piece)) break;
  return check.verdict();
}

test('judges every output of every word of up to four letters as brute force does', () => {
  const outputs = allStrings('abc', 1, 5);
  const wrong = [];
  for (const s of allStrings('abc', 1, 4)) {
    for (let k = 0; k <= s.length; k++) {
      const answer = letters.bruteForce(s, k);
      for (const output of outputs) {
        const moves = letters.movesBetween(s, output);
        const got = check('dictionary-order', { s, k }, output);
        if (got.verdict !== expectedVerdict(output, answer, moves, k) || got.moves !== moves)
          wrong.push([s, k, output]);
      }
    }
  }
  expect(wrong).toEqual([]);
});

test.each(sticks.RULES)('judges every short output of every number of one digit under %s', (rule) => {
  expect(misjudgedNumbers(rule, 1)).toEqual([]);
});

test('accepts neither a prefix of the answer nor a number that is equal as a float', () => {
  const nines = '9'.repeat(30);
  expect(check('matchstick-number', { digits: nines, k: 0 }, `${nines.slice(1)}6`)).toMatchObject({
    verdict: 'not_optimal',
    reason: expect.stringContaining('place 30 has "6" where the answer has "9"'),
  });
  expect(check('matchstick-number', '8 0 99999999', '99999912').verdict).toBe('too_many_moves');
  expect(check('matchstick-number', '1 8 1', '1111').verdict).toBe('not_optimal');
  expect(check('dictionary-order', '7 2 atcoder', 'actode').verdict).toBe('illegal');
});

test.each([
  ['', 'empty'],
  [null, 'empty'],
  [' \r\n', 'empty'],
  ['act oder', 'more than one token: "oder"'],
  ['actoder\nactoder', 'more than one token'],
  ['Actoder', '"A" at position 1'],
  ['act😀der', '"😀" at position 4'],
  ['ac\u001b[2J', '"\\u001b" at position 3'],
  ['actoder \u0085\u202e', '"\\u0085\\u202e"'],
  [[{ text: 'a ', repeat: 2 }], 'more than one token'],
])('%j is malformed', (output, reason) => {
  expect(check('dictionary-order', '7 2 atcoder', output)).toEqual({
    verdict: 'malformed',
    reason: expect.stringContaining(reason),
    moves: null,
    matchesRules: [],
  });
});

test('ignores a BOM and whitespace around the output, and takes a safe number', () => {
  expect(check('dictionary-order', '7 2 atcoder', '\ufeff \tactoder\u00a0\r\n\r\n').verdict).toBe('accepted');
  expect(check('matchstick-number', '1 3 1', 71).verdict).toBe('accepted');
  expect(() => check('matchstick-number', '1 3 1', 2 ** 53)).toThrow(/may have been rounded/);
});

test('with extraction, runs are judged as they are, and a null reply is no answer', () => {
  const judged = (output) => check('dictionary-order', '4 0 null', output, { extract: true });
  expect(judged([{ text: 'null', repeat: 1 }])).toEqual(check('dictionary-order', '4 0 null', 'null'));
  expect(judged([{ text: 'It is null', repeat: 1 }]).verdict).toBe('malformed');
  expect(judged(null)).toMatchObject({ verdict: 'malformed', reason: 'no answer: the output is empty', extracted: '' });
});

test('a reply to a task is prose, unless extract is false', () => {
  const [task] = tasks('matchstick-number', { count: 1 });
  const verdict = (reply, options) => check('matchstick-number', task, reply, options).verdict;
  expect(verdict(`<answer>${task.answer}</answer>`)).toBe('accepted');
  expect(verdict(`It is ${task.answer}.`)).toBe('accepted');
  expect(verdict(`It is ${task.answer}.`, { marked: true })).toBe('malformed');
  expect(verdict(`It is ${task.answer}.`, { extract: false })).toBe('malformed');
  expect(check('matchstick-number', '1 3 1', '<answer>71</answer>').verdict).toBe('malformed');
});

describe('long outputs', () => {
  test('get the same verdict as a string, as runs and as a stream', async () => {
    const run = fc.record({ text: stringOf('1117 9', 3, 3), repeat: fc.nat(6) });
    const cases = fc.record({ digits: stringOf('179', 2, 9), k: fc.nat(30), rule: fc.constantFrom(...sticks.RULES) });
    await fc.assert(
      fc.asyncProperty(cases, fc.array(run, { maxLength: 25 }), fc.boolean(), async (fields, noise, right) => {
        const parsed = readCase(matchsticks, fields);
        const answer = [...solve('matchstick-number', fields).answer].map((text) => ({ text, repeat: 1 }));
        const runs = right ? answer : noise;
        const pieces = runs.map(({ text, repeat }) => text.repeat(repeat));
        const expected = checkOutput(parsed, pieces.join(''));
        expect(checkOutput(parsed, runs)).toMatchObject(expected);
        expect(checkStream(parsed, pieces)).toMatchObject(expected);
      }),
      { numRuns: 2000 },
    );
  });

  test('quote a second token whole, though it arrives in pieces', async () => {
    expect(checkStream(readCase(matchsticks, '1 3 1'), ['71 ', 'vo', 'ilà\n']).reason).toContain('"voilà"');
  });

  test('are compared without being written out, however the runs are cut', () => {
    const verdict = (...runs) =>
      check(
        'matchstick-number',
        '1 1000000000 8',
        runs.map(([text, repeat]) => ({ text, repeat })),
      );
    expect(verdict(['11', 100_000_000], ['111', 100_000_000], ['8', 1]).verdict).toBe('accepted');
    expect(verdict(['1', 499_999_999], ['8', 1]).reason).toContain('place 500000000 has "8"');
    expect(verdict(['1', 500_000_001], ['8', 1])).toMatchObject({ verdict: 'too_many_moves', moves: 1_000_000_002 });
    expect(() => verdict(['1', 1e15])).toThrow(/runs add up to over/);
  });
});

test.each([
  ['a reachable output beats the answer', '11', '71'],
  ['the answer is over budget', '111', '111'],
])('it is a judge_error, never a verdict, when %s', (_, faultyAnswer, output) => {
  const judging = () =>
    checkOutput(readCase(matchsticks, '1 3 1'), output, { runs: [{ text: faultyAnswer, repeat: 1 }], moves: 2 });
  expect(judging).toThrow(KmovesError);
  expect(judging).toThrow(expect.objectContaining({ code: 'judge_error' }));
});
