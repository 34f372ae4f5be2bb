import type { Run } from '../problem.js';

/** The largest number made of exactly `sticks` sticks: ones, led by a 7 if one is over. Requires sticks ≠ 1. */
export function newDigits(sticks: number): Run[] {
  const sevens = sticks % 2;
  const runs = [
    { text: '7', repeat: sevens },
    { text: '1', repeat: (sticks - 3 * sevens) / 2 },
  ];
  return runs.filter((run) => run.repeat > 0);
}
