import type { Random, Shape } from '../problem.js';
import { LETTERS } from './measure.js';

const sorted = (random: Random, n: number): string[] => [...random.text(LETTERS, n)].sort();
const fewLetters = (random: Random, n: number): string => random.text(random.text(LETTERS, 4), n);

export const shapes: readonly Shape[] = [
  {
    name: 'random',
    catches: 'counting swaps instead of places',
    make: (random, n) => ({ text: random.text(LETTERS, n), k: random.between(0, n) }),
  },
  {
    name: 'repeated-letters',
    catches: 'charging for a letter that lands on its equal',
    make: (random, n) => ({ text: fewLetters(random, n), k: random.between(n >> 2, n - (n >> 2)) }),
  },
  {
    name: 'ties',
    catches: 'taking the wrong one of two equal letters',
    make: (random, n) => ({ text: random.text('ab', n), k: random.between(2, Math.max(2, n >> 1)) }),
  },
  {
    name: 'odd-k',
    catches: 'moving letters in pairs only',
    make: (random, n) => ({ text: random.text(LETTERS, n), k: 3 + 2 * random.between(0, n >> 2) }),
  },
  {
    name: 'k-zero',
    catches: 'moving with no budget',
    make: (random, n) => ({ text: random.text(LETTERS, n), k: 0 }),
  },
  {
    name: 'k-one',
    catches: 'believing that one place can change alone',
    make: (random, n) => ({ text: random.text(LETTERS, n), k: 1 }),
  },
  {
    name: 'k-equals-n',
    catches: 'stopping short of a full sort',
    make: (random, n) => ({ text: random.text(LETTERS, n), k: n }),
  },
  {
    name: 'sorted',
    catches: 'spending moves that do not help',
    make: (random, n) => ({ text: sorted(random, n).join(''), k: random.between(0, n) }),
  },
  {
    name: 'reversed',
    catches: 'miscounting when every place wants to change',
    make: (random, n) => ({ text: sorted(random, n).reverse().join(''), k: random.between(0, n) }),
  },
  {
    name: 'limits',
    catches: 'searches that are too slow, and arrays that are too short',
    fullSize: true,
    make: (random, n) => ({ text: random.text(LETTERS, n), k: random.between(n >> 1, n) }),
  },
];
