// Plausible mistakes. The default suite must catch each, and stress must shrink each.

import { solve } from '../../lib/index.js';
import { contestMethod } from './dictionary-order/twins.js';
import { COST, contestTable, isLarger, largestOf, STICKS, sticksIn } from './matchstick-number/twins.js';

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

/** From the left, each place takes the largest digit that leaves the rest enough sticks to give. No place gains one. */
const stripsGreedily = (rule) => (digits, k) => {
  const freedBy = (from, to) => (COST[rule][from][to] === STICKS[from] - STICKS[to] ? COST[rule][from][to] : -1);
  const most = (digit) => Math.max(...STICKS.map((_, to) => freedBy(digit, to)));
  let spare = [...digits].reduce((sum, digit) => sum + most(digit), 0);
  let owed = Math.min(k, spare) < 2 ? 0 : Math.min(k, spare);
  const newDigits = owed === 0 ? '' : largestOf(owed);
  const fits = (freed) => freed >= 0 && freed <= owed && owed - freed <= spare;
  const oldDigits = digits.replace(/./g, (digit) => {
    spare -= most(digit);
    const to = STICKS.findLastIndex((_, each) => fits(freedBy(digit, each)));
    if (to < 0) return digit;
    owed -= freedBy(digit, to);
    return to;
  });
  return newDigits + oldDigits;
};

const moving = (rule) => ({
  'strips sticks greedily': stripsGreedily(rule),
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

const right = (digits, k, rule) => solve('matchstick-number', { digits, k, rule });

/** A solution that is right, but for its own code for k = 1. */
const slipAtOne = (rule, answerAtOne) => (digits, k) => (k === 1 ? answerAtOne(digits) : right(digits, k, rule).answer);

function lackingChange(rule, from, to) {
  const costs = COST[rule].with(from, COST[rule][from].with(to, 10_000));
  return slipAtOne(rule, (digits) => contestTable(digits, 1, rule, 1, costs));
}

/**
 * Lets each place give or take one stick, and tries the partners that `narrow` picks from the places able to do the
 * opposite. `sought` says which of the two the partner is. With `(able) => able` this is a right solution.
 */
export function narrowedSearch(rule, sought, narrow) {
  const largest = (digit, gain, moves) =>
    STICKS.findLastIndex((sticks, to) => sticks === STICKS[digit] + gain && COST[rule][digit][to] <= moves);
  const [give, take] = [(digit) => largest(digit, -1, 1), (digit) => largest(digit, 1, 0)];
  const [own, partners] = sought === 'taker' ? [give, take] : [take, give];
  return slipAtOne(rule, (digits) => {
    const unmoved = [...digits].map((digit) => largest(digit, 0, 0));
    const outputs = unmoved.flatMap((_, i) => {
      const able = [...unmoved.keys()].filter((j) => j !== i && partners(digits[j]) >= 0);
      const tried = own(digits[i]) >= 0 ? narrow(able, i, digits) : [];
      const trades = tried.map((j) => unmoved.with(i, own(digits[i])).with(j, partners(digits[j])));
      return [unmoved.with(i, largest(digits[i], 0, 1)), ...trades];
    });
    return outputs.map((output) => output.join('')).reduce((a, b) => (isLarger(b, a) ? b : a));
  });
}

/** Where a slip looks for the partner `j` of place `i`, among `n` places. */
const WINDOWS = {
  'in the next place': (j, i) => j === i + 1,
  'in the previous place': (j, i) => j === i - 1,
  'in an adjacent place': (j, i) => Math.abs(j - i) === 1,
  'within three places': (j, i) => Math.abs(j - i) <= 3,
  'in the first place': (j) => j === 0,
  'in the last place': (j, _, n) => j === n - 1,
  'in the last three places': (j, _, n) => j >= n - 3,
  'in an adjacent place or at an end': (j, i, n) => Math.abs(j - i) === 1 || j === 0 || j === n - 1,
  'to the left': (j, i) => j < i,
  'to the right': (j, i) => j > i,
  'outside the next place': (j, i) => j !== i + 1,
  'outside the first place': (j) => j !== 0,
  'outside the last place': (j, _, n) => j !== n - 1,
};
const onlyIn = (window) => (able, i, digits) => able.filter((j) => window(j, i, digits.length));
const onlyIfAnyIn = (window) => (able, i, digits) => (onlyIn(window)(able, i, digits).length > 0 ? able : []);

/** An 8 becomes a 9 by passing its spare stick to the right, but only if a place in the window can take it. */
const eightGivesOnlyIf = (window) =>
  narrowedSearch('conserved', 'taker', (able, i, digits) =>
    digits[i] !== '8' || onlyIn(window)(able, i, digits).length > 0 ? able : able.filter((j) => j < i),
  );

const NARROWINGS = [
  ...Object.entries(WINDOWS).flatMap(([where, window]) => [
    [`only ${where}`, onlyIn(window)],
    [`only if there is one ${where}`, onlyIfAnyIn(window)],
  ]),
  ['only in the first able place', (able) => able.slice(0, 1)],
  ['only in the last able place', (able) => able.slice(-1)],
  ['only in the first or last able place', (able) => able.filter((j) => j === able[0] || j === able.at(-1))],
  ['only in the first able place to the right', (able, i) => able.filter((j) => j > i).slice(0, 1)],
];

/** Every slip of two kinds at k = 1. Some are harmless, such as lacking a change that no answer makes. */
export const slipsAtOne = (rule) => [
  ...STICKS.flatMap((_, from) =>
    STICKS.flatMap((_, to) =>
      from === to ? [] : { name: `lacks ${from} → ${to}`, run: lackingChange(rule, from, to) },
    ),
  ),
  ...['taker', 'giver'].flatMap((sought) =>
    NARROWINGS.map(([how, narrow]) => ({
      name: `seeks the ${sought} ${how}`,
      run: narrowedSearch(rule, sought, narrow),
    })),
  ),
];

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
  {
    problem: 'matchstick-number',
    rule: 'conserved',
    mistakes: {
      ...moving('conserved'),
      'gives the spare stick away only if the next digit can take it': eightGivesOnlyIf(WINDOWS['in the next place']),
      'gives the spare stick away only if the last digit can take it': eightGivesOnlyIf(WINDOWS['in the last place']),
    },
  },
  {
    problem: 'matchstick-number',
    rule: 'segments',
    mistakes: {
      ...moving('segments'),
      'only counts sticks': (digits, k) => contestTable(digits, k, 'conserved'),
      'never lets a place gain a stick': neverGaining,
      'has a table for k = 1 that lacks 5 → 9': lackingChange('segments', 5, 9),
    },
  },
].flatMap(({ problem, rule, mistakes }) =>
  Object.entries(mistakes).map(([name, run]) => ({ problem, rule, name, run })),
);

const TOO_MANY_STEPS = 4e9;

/** The places that give and take the stick in the answer for k = 1. Both are −1 if no stick changes place. */
function trade(digits, rule) {
  const { answer } = right(digits, 1, rule);
  const places = { giver: -1, taker: -1 };
  for (let i = 0; i < digits.length; i++) {
    const gain = answer[i] === digits[i] ? 0 : STICKS[answer[i]] - STICKS[digits[i]];
    if (gain !== 0) places[gain > 0 ? 'taker' : 'giver'] = i;
  }
  return places;
}

/** Searches at k = 1 that miss only a distant place. */
const shortSighted = (rule) =>
  Object.entries({
    'seeks the taker only within 400 places': ({ giver, taker }) => taker - giver > 400,
    'seeks the taker only within 200 places of the giver or the end': ({ giver, taker }, n) =>
      Math.min(taker - giver, n - taker) > 200,
    'seeks the giver only within 200 places of the taker or the end': ({ giver, taker }, n) =>
      Math.min(giver - taker, n - giver) > 200,
    'seeks the one move only in the first 400 places': ({ giver, taker }) => Math.min(giver, taker) > 400,
  }).map(([name, misses]) => [rule, name, (digits, k) => k === 1 && misses(trade(digits, rule), digits.length)]);

/** Mistakes that only a large case shows. `fails` tells from a case whether the program would be wrong, crash or run out of time. */
export const LIMITED_SOLUTIONS = [
  ...shortSighted('conserved'),
  ...shortSighted('segments'),
  [
    'segments',
    'keeps a table of 2,000 freed sticks',
    (digits, k) => right(digits, k, 'segments').length - digits.length > 1000,
  ],
  ['segments', 'has room for an answer of 1,500 digits', (digits, k) => right(digits, k, 'segments').length > 1500],
  // Such a program stops at the first place that a stick improves. A row of nines has none, so every pair is tried.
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
