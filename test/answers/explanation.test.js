import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explain } from '../../lib/index.js';
import { COST, LIT, STICKS } from '../problems/matchstick-number/twins.js';
import { stringOf } from '../support/strings.js';

function expectWithinBudget({ steps, moves, k }) {
  expect(steps.reduce((sum, step) => sum + step.cost, 0)).toBe(moves);
  expect(moves).toBeLessThanOrEqual(k);
}

test('replaying the letters arrives at the answer within k', () => {
  fc.assert(
    fc.property(stringOf('abcdefgh', 8, 30), fc.nat(30), (s, k) => {
      const explanation = explain('dictionary-order', { s, k });
      const table = [...s];
      for (const { letter, from } of explanation.steps) {
        expect(table[from - 1]).toBe(letter);
        table[from - 1] = null;
      }
      for (const { letter, to } of explanation.steps) {
        expect(table[to - 1]).toBeNull();
        table[to - 1] = letter;
      }
      expect(table.join('')).toBe(explanation.answer);
      expectWithinBudget(explanation);
    }),
  );
});

test('replaying the sticks one by one arrives at the answer within k', () => {
  const bit = (segment) => 1 << 'abcdefg'.indexOf(segment);
  fc.assert(
    fc.property(stringOf('0123456789', 10, 20), fc.nat(60), (digits, k) => {
      const explanation = explain('matchstick-number', { digits, k, rule: 'segments' });
      const table = [...digits.padStart(explanation.length)].map((digit) => LIT[digit] ?? 0);
      for (const { from, to } of explanation.steps) {
        expect(table[from.place - 1] & bit(from.segment)).not.toBe(0);
        table[from.place - 1] ^= bit(from.segment);
        expect(table[to.place - 1] & bit(to.segment)).toBe(0);
        table[to.place - 1] ^= bit(to.segment);
      }
      expect(table.map((lit) => LIT.indexOf(lit)).join('')).toBe(explanation.answer);
      expect(explanation.steps).toHaveLength(explanation.moves);
      expectWithinBudget(explanation);
    }),
  );
});

test.each(['statement', 'conserved'])('replaying the digits under %s arrives at the answer within k', (rule) => {
  fc.assert(
    fc.property(stringOf('0123456789', 10, 20), fc.nat(60), (digits, k) => {
      const explanation = explain('matchstick-number', { digits, k, rule });
      const table = [...digits.padStart(explanation.length)].map((digit) => (digit === ' ' ? null : digit));
      let inHand = 0;
      for (const { place, from, to, cost } of explanation.steps) {
        expect(table[place - 1]).toBe(from);
        const ofNewDigit = rule === 'statement' ? STICKS[to] : 0;
        expect(cost).toBe(from === null ? ofNewDigit : COST[rule][from][to]);
        table[place - 1] = to;
        inHand += (STICKS[from] ?? 0) - STICKS[to];
        if (rule === 'conserved') expect(inHand).toBeGreaterThanOrEqual(0);
      }
      expect(table.join('')).toBe(explanation.answer);
      expectWithinBudget(explanation);
    }),
  );
});

test('refuses an answer of over 2,000 characters', () => {
  expect(explain('matchstick-number', '1 3998 1').length).toBe(2000);
  expect(() => explain('matchstick-number', '1 4000 1')).toThrow('up to 2,000 characters, and this one has 2,001');
});
