import type { Shape } from '../problem.js';
import { DIGITS } from './digits.js';

export const shapes: readonly Shape[] = [
  {
    name: 'random',
    catches: 'following another rule',
    make: (random, n) => ({ text: random.text(DIGITS, n), k: random.between(0, 3 * n) }),
  },
  {
    name: 'ties',
    catches: 'missing the changes between digits with equally many sticks',
    make: (random, n) => ({ text: random.text('023569', n), k: random.between(0, n) }),
  },
  {
    name: 'odd-k',
    catches: 'wasting the odd stick, or putting the 7 last',
    make: (random, n) => ({ text: random.text(DIGITS, n), k: 5 + 2 * random.between(0, n) }),
  },
  {
    name: 'k-zero',
    catches: 'returning the input when some changes are free',
    make: (random, n) => ({ text: random.text(DIGITS, n), k: 0 }),
  },
  {
    name: 'k-one',
    catches: 'spending the one move on the wrong place',
    make: (random, n) => ({ text: random.text('79', n >> 1) + random.text(DIGITS, n - (n >> 1)), k: 1 }),
  },
  {
    name: 'k-equals-n',
    catches: 'freeing sticks from the left, where digits weigh most',
    make: (random, n) => ({ text: random.text(DIGITS, n), k: n }),
  },
  {
    name: 'one-spare-stick',
    catches: 'making a digit of one stick, or leaving that stick where it is',
    make: (random, n) => {
      const before = random.between(0, n - 1);
      return { text: `${'1'.repeat(before)}7${'1'.repeat(n - before - 1)}`, k: random.between(1, 4) };
    },
  },
  {
    name: 'only-256',
    catches: 'assuming that every move frees a stick',
    make: (random, n) => ({ text: random.text('256', n), k: random.between(1, 4 * n) }),
  },
  {
    name: 'only-034',
    catches: 'assuming that sticks can be freed one at a time',
    make: (random, n) => ({ text: random.text(random.text('034', 2), n), k: random.between(1, 2 * n) }),
  },
  {
    name: 'leading-zeros',
    catches: 'reading the digits as a number',
    make: (random, n) => ({ text: `00${random.text(DIGITS, n)}`.slice(0, n), k: random.between(0, n) }),
  },
  {
    name: 'limits',
    catches: 'tables that are too slow, and numbers that overflow',
    fullSize: true,
    make: (random, n, maxK) => ({ text: random.text(DIGITS, n), k: maxK - random.between(0, 1) }),
  },
];
