import fc from 'fast-check';
import { expect, test } from 'vitest';
import { solve } from '../../../lib/index.js';
import { allStrings, stringOf } from '../../support/strings.js';
import { bruteForce, contestMethod, movesBetween } from './twins.js';

const answer = (s, k) => solve('dictionary-order', { s, k }).answer;

test.each([
  ['abc', 2, 'abc'],
  ['atcoder', 2, 'actoder'],
  ['atcoder', 7, 'acdeort'],
  ['helloworld', 3, 'dehloworll'],
  ['atcoder', 1_000_000_000, 'acdeort'],
])('%s within %i moves is %s', (s, k, expected) => {
  expect(answer(s, k)).toBe(expected);
});

test('agrees with brute force on every word of up to six of four letters, at every k', () => {
  const wrong = [];
  for (const s of allStrings('abcz', 1, 6)) {
    for (let k = 0; k <= s.length; k++) if (answer(s, k) !== bruteForce(s, k)) wrong.push({ s, k });
  }
  expect(wrong).toEqual([]);
});

test.each([2, 5, 26])("agrees with the contest's method on long words of up to %i letters", (kinds) => {
  fc.assert(
    fc.property(stringOf('abcdefghijklmnopqrstuvwxyz', kinds, 1500), fc.nat(1500), (s, draw) => {
      const k = draw % (s.length + 2);
      const solution = solve('dictionary-order', { s, k });
      expect(solution.answer).toBe(contestMethod(s, k));
      expect(solution.moves).toBe(movesBetween(s, solution.answer));
    }),
  );
});

test.each([2, 777_777])("agrees with the contest's method at n = 1,000,000 and k = %i", (k) => {
  const s = 'thequickbrownfoxjump'.repeat(50_000);
  expect(answer(s, k) === contestMethod(s, k)).toBe(true);
});
