import { type Changes, IMPOSSIBLE } from './changes.js';
import { DIGIT_0 } from './digits.js';

/**
 * The places not yet fixed. Answers "how few moves free j sticks from them?" in O(1), from how many
 * of each digit remain, where the contest keeps an O(n·k) table.
 *
 * Each freed stick is one move. Any other move is waste: a stick that goes to another segment of the
 * same place. So the cost is j plus the least waste. Under `conserved` there is no waste, and a digit
 * frees any number up to its sticks minus 2. Under `segments`:
 *
 *     digit                     1   7     9     8     6     5     2      0       3       4
 *     frees without waste       0   0–1   0–4   0–5   0–1   0     0      0,3,4   0,2,3   0,2
 *     and with one wasted move                        2–4   1–3   2,3    1,2     1       1
 *
 * `wasteless`: the most that the places free without waste.
 * `gapless`: the part of that from 6s, 7s, 8s and 9s, which free every amount up to their most.
 * `wasteful`: the number of 2s, 5s and 6s, each of which frees up to three more for one wasted move.
 *
 * docs/problems.md proves, in these words, that the bounds below are met.
 */
export class Stock {
  private readonly counts = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  private wasteless = 0;
  private gapless = 0;
  private wasteful = 0;
  private toTakeOne = 0;

  constructor(
    digits: Uint8Array,
    private readonly changes: Changes,
  ) {
    const { counts } = this;
    for (let i = 0; i < digits.length; i++) counts[digits[i] - DIGIT_0]++;
    for (let digit = 0; digit < 10; digit++) {
      this.wasteless += counts[digit] * changes.wasteless[digit];
      this.gapless += counts[digit] * changes.gapless[digit];
      this.wasteful += counts[digit] * changes.wasteful[digit];
    }
    this.findCheapestTaker();
  }

  remove(digit: number): void {
    this.wasteless -= this.changes.wasteless[digit];
    this.gapless -= this.changes.gapless[digit];
    this.wasteful -= this.changes.wasteful[digit];
    if (--this.counts[digit] === 0) this.findCheapestTaker();
  }

  /** The fewest moves that free exactly `sticks` with no place gaining; for −1, that make one place take one. */
  movesToFree(sticks: number): number {
    if (sticks > this.wasteless) {
      if (sticks > this.wasteless + 3 * this.wasteful) return IMPOSSIBLE;
      // Only 1s and 2s are left. A 2 frees a single stick only by becoming a 4, which wastes two moves.
      if (sticks === 1 && this.counts[5] === 0) return 3;
      // One wasted move for every three sticks, or part of three, past `wasteless`.
      return sticks + (((sticks - this.wasteless + 2) / 3) | 0);
    }
    if (sticks < 0) return sticks === -1 ? this.toTakeOne : IMPOSSIBLE;
    // Up to `wasteless`, an amount wastes one move if it is no sum from the table's first row, and else none.
    return this.gapless < 2 && this.isGap(sticks) ? sticks + 1 : sticks;
  }

  /** The most sticks that `moves` moves can free. A bisection, as `movesToFree` never falls. */
  mostFreed(moves: number): number {
    let low = 0;
    let high = Math.min(moves, this.wasteless + 3 * this.wasteful);
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.movesToFree(middle) <= moves) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Whether the 0s, 3s and 4s miss this sum. Their amounts are at most 3 apart, so `gapless` ≥ 2 fills every gap. */
  private isGap(sticks: number): boolean {
    const { counts } = this;
    const onlyZeros = counts[3] === 0 && counts[4] === 0;
    if (this.gapless === 1) return onlyZeros && sticks === 2;
    if (onlyZeros) return sticks === 1 || sticks === 2 || sticks === 5;
    const onlyFours = counts[0] === 0 && counts[3] === 0;
    return onlyFours ? (sticks & 1) === 1 : sticks === 1;
  }

  private findCheapestTaker(): void {
    this.toTakeOne = IMPOSSIBLE;
    for (let digit = 0; digit < 10; digit++) {
      if (this.counts[digit] > 0) this.toTakeOne = Math.min(this.toTakeOne, this.changes.toTakeOne[digit]);
    }
  }
}
