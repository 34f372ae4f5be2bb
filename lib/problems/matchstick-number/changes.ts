import { COST, type Rule, STICKS } from './digits.js';

/** A digit's change into the digit `to`. */
export interface Change {
  readonly to: number;
  /** The sticks that it gives up; −1 if it takes one. */
  readonly frees: number;
  readonly moves: number;
}

/** What each digit can do under a rule that keeps the total of sticks. Every list is indexed by digit. */
export interface Changes {
  /** The changes worth trying, largest digit first. */
  readonly options: readonly (readonly Change[])[];
  /** The most sticks that it frees at one move each. */
  readonly wasteless: Int32Array;
  /** The same, if it can also free every smaller number at that rate; else 0. */
  readonly gapless: Int32Array;
  /** 1 if one wasted move lets it free three sticks more. */
  readonly wasteful: Int32Array;
  /** The fewest moves with which it takes one stick, or `IMPOSSIBLE`. */
  readonly toTakeOne: Int32Array;
}

/** More than any k, and small enough that sums of it stay 32-bit integers. */
export const IMPOSSIBLE = 2 ** 30 - 8;

function optionsOf(from: number, costs: readonly number[]): Change[] {
  const all = costs.map((moves, to) => ({ to, frees: STICKS[from] - STICKS[to], moves })).reverse();
  const beats = (a: Change, b: Change): boolean => a.to > b.to && a.frees === b.frees && a.moves <= b.moves;
  return all.filter((change) => change.frees >= -1 && !all.some((other) => beats(other, change)));
}

function tabulate(costs: readonly (readonly number[])[]): Changes {
  const options = costs.map((row, from) => optionsOf(from, row));
  const amounts = options.map((list) => list.filter((c) => c.moves === c.frees).map((c) => c.frees));
  const wasteless = Int32Array.from(amounts, (each) => Math.max(...each));
  return {
    options,
    wasteless,
    gapless: wasteless.map((most, digit) => (amounts[digit].length > most ? most : 0)),
    wasteful: wasteless.map((most, digit) => (most < STICKS[digit] - STICKS[1] ? 1 : 0)),
    toTakeOne: Int32Array.from(options, (list) =>
      Math.min(IMPOSSIBLE, ...list.filter((c) => c.frees === -1).map((c) => c.moves)),
    ),
  };
}

const made: Partial<Record<Rule, Changes>> = {};

/** Made at first use, which spares every start-up that needs none. */
export function changesUnder(rule: Exclude<Rule, 'statement'>): Changes {
  made[rule] ??= tabulate(COST[rule]);
  return made[rule];
}
