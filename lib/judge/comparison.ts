import { lengthOf, sliceRun } from '../answers/runs.js';
import type { Run } from '../problems/problem.js';

/** Compares text that arrives in runs with the expected runs, without writing either out. */
export class Comparison {
  /** The first place, from 1, where both have a symbol and they differ. */
  difference: { readonly place: number; readonly found: string; readonly expected: string } | undefined;
  readonly expectedLength: number;
  private length = 0;
  private index = 0;
  private offset = 0;

  constructor(private readonly expected: readonly Run[]) {
    this.expectedLength = lengthOf(expected);
  }

  get isEqual(): boolean {
    return this.difference === undefined && this.length === this.expectedLength;
  }

  read(run: Run): void {
    const length = run.text.length * run.repeat;
    let done = 0;
    while (done < length && this.index < this.expected.length && this.difference === undefined) {
      const expected = this.expected[this.index];
      const left = expected.text.length * expected.repeat - this.offset;
      const overlap = Math.min(length - done, left);
      // Texts of periods p and q that agree for p + q symbols agree for ever (Fine and Wilf).
      const decisive = Math.min(overlap, run.text.length + expected.text.length);
      this.compare(sliceRun(run, done, decisive), sliceRun(expected, this.offset, decisive), this.length + done);

      done += overlap;
      this.offset += overlap;
      if (overlap === left) {
        this.index++;
        this.offset = 0;
      }
    }
    this.length += length;
  }

  private compare(found: string, expected: string, start: number): void {
    if (found === expected) return;
    let i = 0;
    while (found[i] === expected[i]) i++;
    this.difference = { place: start + i + 1, found: found[i], expected: expected[i] };
  }
}
