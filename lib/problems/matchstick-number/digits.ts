import type { Run } from '../problem.js';

export type Rule = 'statement' | 'conserved' | 'segments';

export const DIGITS = '0123456789';
export const DIGIT_0 = 48;

/** The lit segments of each digit: a is the top, b to f go clockwise, g is the middle. */
export const SEGMENTS: readonly string[] = [
  'abcdef',
  'bc',
  'abdeg',
  'abcdg',
  'bcfg',
  'acdfg',
  'acdefg',
  'abc',
  'abcdefg',
  'abcdfg',
];

export const STICKS: readonly number[] = SEGMENTS.map((lit) => lit.length);

/** The segments of `lit` that `other` lacks. */
export function segmentsOnlyIn(lit: string, other: string): string[] {
  return [...lit].filter((segment) => !other.includes(segment));
}

function table(cost: (from: number, to: number) => number): number[][] {
  return STICKS.map((_, from) => STICKS.map((_, to) => cost(from, to)));
}

/** `COST[rule][from][to]`: the moves that turn one digit into another. This defines the rules. */
export const COST: Readonly<Record<Rule, readonly (readonly number[])[]>> = {
  statement: table((from, to) => Math.abs(STICKS[from] - STICKS[to])),
  conserved: table((from, to) => Math.max(0, STICKS[from] - STICKS[to])),
  segments: table((from, to) => segmentsOnlyIn(SEGMENTS[from], SEGMENTS[to]).length),
};

/** The largest number made of exactly `sticks` sticks: ones, led by a 7 if one is over. Requires sticks ≠ 1. */
export function newDigits(sticks: number): Run[] {
  const sevens = sticks % 2;
  const runs = [
    { text: '7', repeat: sevens },
    { text: '1', repeat: (sticks - 3 * sevens) / 2 },
  ];
  return runs.filter((run) => run.repeat > 0);
}
