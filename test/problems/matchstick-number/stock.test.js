import { expect, test } from 'vitest';
import { changesUnder, IMPOSSIBLE } from '../../../lib/problems/matchstick-number/changes.js';
import { Stock } from '../../../lib/problems/matchstick-number/stock.js';
import { COST, STICKS } from './twins.js';

/** Adds one place to an exact table of the fewest moves that free j sticks. */
function withPlace(least, digit, rule) {
  const next = new Array(least.length + STICKS[digit] - 2).fill(IMPOSSIBLE);
  for (let to = 0; to < 10; to++) {
    const frees = STICKS[digit] - STICKS[to];
    for (let j = 0; frees >= 0 && j < least.length; j++) {
      next[j + frees] = Math.min(next[j + frees], least[j] + COST[rule][digit][to]);
    }
  }
  return next;
}

test.each(['conserved', 'segments'])(
  'the closed form for %s is exact on all stocks of up to two of each digit',
  (rule) => {
    const wrong = [];
    let stocks = 0;
    const visit = (digits, least, digit) => {
      if (digit === 10) {
        stocks++;
        const stock = new Stock(Buffer.from(digits), changesUnder(rule));
        if ([...least, IMPOSSIBLE].some((moves, j) => stock.movesToFree(j) !== moves)) wrong.push(digits);
        return;
      }
      const once = withPlace(least, digit, rule);
      visit(digits, least, digit + 1);
      visit(`${digits}${digit}`, once, digit + 1);
      visit(`${digits}${digit}${digit}`, withPlace(once, digit, rule), digit + 1);
    };
    visit('', [0], 0);
    expect({ stocks, wrong }).toEqual({ stocks: 3 ** 10, wrong: [] });
  },
);
