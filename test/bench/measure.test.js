import { expect, test } from 'vitest';
import { atLeast, atMost, exact } from './measure.js';

test.each([
  [atMost(3, 'a time', 3), { holds: true, fails: false }],
  [atMost(3, 'a time', 3.9), { holds: false, fails: false }],
  [atMost(3, 'a time', 4.1), { holds: false, fails: true }],
  [atMost(300, 'a memory', Number.NaN), { holds: false, fails: true }],
  [atLeast(100, 'a gain in speed', 76), { holds: false, fails: false }],
  [atLeast(100, 'a gain in speed', 74), { holds: false, fails: true }],
  [exact(atMost(3, 'a count', 3)), { holds: true, fails: false }],
  [exact(atMost(3, 'a count', 3.1)), { holds: false, fails: true }],
  [exact(atLeast(10, 'a count', 9)), { holds: false, fails: true }],
])('row %# is marked if it misses, and fails the run only past its noise', (row, expected) => {
  expect(row).toMatchObject(expected);
});
