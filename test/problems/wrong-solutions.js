// Plausible mistakes. The default suite must catch each, and stress must shrink each.

import { solve } from '../../lib/index.js';
import { contestMethod } from './dictionary-order/twins.js';
import { COST, contestTable, largestOf, STICKS, sticksIn } from './matchstick-number/twins.js';

function swapSmallestForward(s, swaps, pick) {
  const letters = [...s];
  for (let i = 0; i < letters.length && swaps > 0; i++) {
    const smallest = letters.slice(i).sort()[0];
    if (smallest === letters[i]) continue;
    const j = pick(letters, smallest, i);
    [letters[i], letters[j]] = [letters[j], letters[i]];
    swaps--;
  }
  return letters.join('');
}
const last = (letters, letter) => letters.lastIndexOf(letter);
const first = (letters, letter, from) => letters.indexOf(letter, from);

/** Each place takes the smallest later letter whose swap keeps within k. `isBetter` settles ties. */
function swapWhileWithinK(s, k, isBetter) {
  const letters = [...s];
  const changed = (i, letter) => Number(letter !== s[i]);
  let spent = 0;
  for (let i = 0; i < s.length; i++) {
    const extra = (j) =>
      changed(i, letters[j]) + changed(j, letters[i]) - changed(i, letters[i]) - changed(j, letters[j]);
    let best = i;
    for (let j = i + 1; j < s.length; j++) {
      if (letters[j] < letters[i] && isBetter(letters[j], letters[best]) && spent + extra(j) <= k) best = j;
    }
    spent += extra(best);
    [letters[i], letters[best]] = [letters[best], letters[i]];
  }
  return letters.join('');
}

const upgraded = (digits) => digits.replace(/[06]/g, '9').replace(/[23]/g, '5');
const ones = (k) => (k % 2 ? '7' : '1') + '1'.repeat((k >> 1) - 1);
const improved = (digit) => ('14'.includes(digit) ? '7' : '9');
function statement(digits, k) {
  if (k >= 2) return ones(k) + upgraded(digits);
  return k === 0 ? upgraded(digits) : upgraded(digits).replace(/[1458]/, improved);
}

const moving = (rule) => ({
  'follows the statement': (digits, k) => statement(digits, k),
  'ignores a single spare stick': (digits, k) => {
    const answer = contestTable(digits, k, rule);
    return answer.length === digits.length && sticksIn(digits) === 2 * digits.length + 1 ? digits : answer;
  },
  'frees sticks from the left': (digits, k) => {
    let freed = 0;
    const old = digits.replace(/./g, (digit) => {
      if (freed + STICKS[digit] - 2 > k) return digit;
      freed += STICKS[digit] - 2;
      return '1';
    });
    return freed === 1 ? digits : largestOf(freed) + old;
  },
});

function neverGaining(digits, k) {
  const costs = COST.segments.map((row, from) => row.map((cost, to) => (STICKS[to] > STICKS[from] ? 10_000 : cost)));
  return contestTable(digits, k, 'segments', 0, costs);
}

export const WRONG_SOLUTIONS = [
  {
    problem: 'dictionary-order',
    rule: null,
    mistakes: {
      'counts swaps instead of places': (s, k) => swapSmallestForward(s, k, last),
      'charges two places for every swap': (s, k) => swapSmallestForward(s, k >> 1, last),
      'swaps with the first of equal letters': (s, k) => swapSmallestForward(s, k >> 1, first),
      'sorts the first k letters': (s, k) => [...s.slice(0, k)].sort().join('') + s.slice(k),
      'swaps with the first letter that fits': (s, k) => swapWhileWithinK(s, k, (a, b) => a < b),
      'swaps with the last letter that fits': (s, k) => swapWhileWithinK(s, k, (a, b) => a <= b),
      'stays below k': (s, k) => contestMethod(s, Math.max(0, k - 1)),
      'takes k = 1 for one swap': (s, k) => contestMethod(s, k === 1 ? 2 : k),
    },
  },
  {
    problem: 'matchstick-number',
    rule: 'statement',
    mistakes: {
      'forgets the free changes': (digits, k) => (k >= 2 ? ones(k) + digits : statement(digits, k)),
      'drops the odd stick': (digits, k) => statement(digits, k > 2 ? k - (k % 2) : k),
      'puts the 7 last': (digits, k) =>
        k >= 2 ? [...ones(k)].reverse().join('') + upgraded(digits) : statement(digits, k),
      'returns the input when k = 0': (digits, k) => (k === 0 ? digits : statement(digits, k)),
      'tries one move on the first place only': (digits, k) =>
        k === 1 ? upgraded(digits).replace(/^[1458]/, improved) : statement(digits, k),
      'reads the digits as a number': (digits, k) => statement(digits.replace(/^0+(?=.)/, ''), k),
    },
  },
  { problem: 'matchstick-number', rule: 'conserved', mistakes: moving('conserved') },
  {
    problem: 'matchstick-number',
    rule: 'segments',
    mistakes: {
      ...moving('segments'),
      'only counts sticks': (digits, k) => contestTable(digits, k, 'conserved'),
      'never lets a place gain a stick': neverGaining,
    },
  },
].flatMap(({ problem, rule, mistakes }) =>
  Object.entries(mistakes).map(([name, run]) => ({ problem, rule, name, run })),
);

const right = (digits, k, rule) => solve('matchstick-number', { digits, k, rule });
const TOO_MANY_STEPS = 4e9;

/** Mistakes that only a large case shows. `fails` tells from a case whether the program would be wrong, crash or run out of time. */
export const LIMITED_SOLUTIONS = [
  [
    'segments',
    'keeps a table of 2,000 freed sticks',
    (digits, k) => right(digits, k, 'segments').length - digits.length > 1000,
  ],
  ['segments', 'has room for an answer of 1,500 digits', (digits, k) => right(digits, k, 'segments').length > 1500],
  // It stops at the first place that a stick improves, which in a row of nines is none.
  [
    'conserved',
    'tries every pair of places when k = 1',
    (digits, k) => k === 1 && /^(5+|9+)$/.test(digits) && digits.length ** 2 > TOO_MANY_STEPS,
  ],
  ['conserved', 'keeps a table of n × k', (digits, k) => k < digits.length && digits.length * k > TOO_MANY_STEPS],
  ['conserved', 'keeps an array of k entries', (_, k) => k > 500_000_000],
  ['statement', 'has a buffer of 400 KB', (digits, k) => right(digits, k, 'statement').length > 400_000],
  ['statement', 'prepends one digit at a time', (_, k) => (k / 2) ** 2 / 2 > 100 * TOO_MANY_STEPS],
  [
    'statement',
    'looks for the one move in the first 1,000 places',
    (digits, k) => k === 1 && digits.search(/[1458]/) > 1000,
  ],
].map(([rule, name, fails]) => ({ problem: 'matchstick-number', rule, name, fails }));
