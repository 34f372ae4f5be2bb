import { type Changes, IMPOSSIBLE } from './changes.js';
import { DIGIT_0 } from './digits.js';

/**
 * The places not yet fixed. Answers "how few moves free j sticks from them?" in O(1), from how many
 * of each digit remain, where the contest keeps an O(n·k) table. Proof: docs/problems.md.
 */
export class Stock {
  private readonly counts = new Int32Array(10);
  private direct = 0;
  private flexible = 0;
  private stubborn = 0;
  private toTakeOne = 0;

  constructor(
    digits: Uint8Array,
    private readonly changes: Changes,
  ) {
    const { counts } = this;
    for (let i = 0; i < digits.length; i++) counts[digits[i] - DIGIT_0]++;
    for (let digit = 0; digit < 10; digit++) {
      this.direct += counts[digit] * changes.direct[digit];
      this.flexible += counts[digit] * changes.flexible[digit];
      this.stubborn += counts[digit] * changes.stubborn[digit];
    }
    this.findCheapestTaker();
  }

  remove(digit: number): void {
    this.direct -= this.changes.direct[digit];
    this.flexible -= this.changes.flexible[digit];
    this.stubborn -= this.changes.stubborn[digit];
    if (--this.counts[digit] === 0) this.findCheapestTaker();
  }

  /** The fewest moves that free exactly `sticks` with no place gaining; for −1, that make one place take one. */
  movesToFree(sticks: number): number {
    if (sticks > this.direct) {
      if (sticks > this.direct + 3 * this.stubborn) return IMPOSSIBLE;
      // Only 1s, 2s and 5s are left, and a 2 gives up a single stick only by becoming a 4.
      if (sticks === 1 && this.counts[5] === 0) return 3;
      return sticks + (((sticks - this.direct + 2) / 3) | 0);
    }
    if (sticks < 0) return sticks === -1 ? this.toTakeOne : IMPOSSIBLE;
    return this.flexible < 2 && this.isGap(sticks) ? sticks + 1 : sticks;
  }

  /** The most sticks that `moves` moves can free. A bisection, as `movesToFree` never falls. */
  mostFreed(moves: number): number {
    let low = 0;
    let high = Math.min(moves, this.direct + 3 * this.stubborn);
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.movesToFree(middle) <= moves) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** Without waste a 0 frees 3 or 4 sticks, a 3 frees 2 or 3, and a 4 frees 2: some sums are missed. */
  private isGap(sticks: number): boolean {
    const { counts } = this;
    const onlyZeros = counts[3] === 0 && counts[4] === 0;
    if (this.flexible === 1) return onlyZeros && sticks === 2;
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
