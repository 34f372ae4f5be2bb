// Plausible mistakes. The default suite must catch each, and stress must shrink each.
import { contestMethod } from './dictionary-order/twins.js';
import { contestTable, largestOf, STICKS, sticksIn } from './matchstick-number/twins.js';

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

export const WRONG_SOLUTIONS = [
  {
    problem: 'dictionary-order',
    rule: null,
    mistakes: {
      'counts swaps instead of places': (s, k) => swapSmallestForward(s, k, last),
      'charges two places for every swap': (s, k) => swapSmallestForward(s, k >> 1, last),
      'swaps with the first of equal letters': (s, k) => swapSmallestForward(s, k >> 1, first),
      'sorts the first k letters': (s, k) => [...s.slice(0, k)].sort().join('') + s.slice(k),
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
    mistakes: { ...moving('segments'), 'only counts sticks': (digits, k) => contestTable(digits, k, 'conserved') },
  },
].flatMap(({ problem, rule, mistakes }) =>
  Object.entries(mistakes).map(([name, run]) => ({ problem, rule, name, run })),
);
