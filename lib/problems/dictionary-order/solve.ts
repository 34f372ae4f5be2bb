import type { Answer } from '../problem.js';
import { editableBytes, textOfBytes } from '../workspace.js';

const LETTER_A = 97;
/** Below this much slack, a block is too short to repay its 26 steps of bookkeeping. */
const SLACK_FOR_BLOCKS = 256;

// Cleared at each call: making them anew would cost more than solving a short word.
const unused = new Int32Array(26);
const excess = new Int32Array(26);

/**
 * The smallest rearrangement of `s` that differs from it in at most `k` places. O(n).
 * Requires: `s` is lowercase ASCII letters, and 0 ≤ k < 2³¹.
 *
 * Fixes the answer from the left. With `excess[c]` = unused c − c in the rest of `s`, the rest
 * can be filled with no fewer mismatches than the sum of the positive excesses, and with exactly
 * that many. Invariant: `slack` = k − mismatches so far − that sum ≥ 0. Proof: docs/problems.md.
 */
export function smallestRearrangement(s: string, k: number): Answer {
  const letters = editableBytes(s);
  unused.fill(0);
  excess.fill(0);
  addLetters(unused, letters, 0, letters.length);

  let { start, slack } = fillInBlocks(letters, k);
  let unusedSet = positiveSet(unused);
  let surplusSet = positiveSet(excess);
  for (let i = start; i < letters.length; i++) {
    const here = letters[i] - LETTER_A;
    // Keeping `here` is free. Another letter costs 1 if that leaves a `here` over,
    // and 1 more unless that letter is in surplus.
    const leftOver = excess[here] >= 0 ? 1 : 0;
    let allowed = unusedSet;
    if (slack <= leftOver) allowed &= (1 << here) | (slack === leftOver ? surplusSet : 0);
    const next = 31 - Math.clz32(allowed & -allowed);

    if (next !== here) {
      slack -= leftOver + (excess[next] > 0 ? 0 : 1);
      excess[here]++;
      surplusSet |= leftOver << here;
      if (--excess[next] === 0) surplusSet &= ~(1 << next);
      letters[i] = next + LETTER_A;
    }
    if (--unused[next] === 0) unusedSet &= ~(1 << next);
  }
  return { runs: [{ text: textOfBytes(letters), repeat: 1 }], moves: k - slack };
}

/**
 * Fixes the first places a block at a time, while the slack is large, and keeps `unused` and `excess` true.
 * A place costs at most 2, so the smallest unused letter can safely fill the next slack ÷ 2 places.
 */
function fillInBlocks(letters: Uint8Array, k: number): { start: number; slack: number } {
  let slack = k | 0;
  let start = 0;
  let mismatches = 0;
  while (slack >= SLACK_FOR_BLOCKS && start < letters.length) {
    const next = unused.findIndex((count) => count > 0);
    const size = Math.min(unused[next], slack >> 1);
    const before = excess[next];
    addLetters(excess, letters, start, start + size);
    excess[next] -= size;
    unused[next] -= size;
    // `excess[next]` rose by one for each place that held this letter already, so it fell by the mismatches.
    mismatches += before - excess[next];
    slack = excess.reduce((left, over) => left - Math.max(0, over), k - mismatches);
    letters.fill(next + LETTER_A, start, start + size);
    start += size;
  }
  return { start, slack };
}

/** Four at a time, since V8 spends more on a turn of this loop than on its body. */
function addLetters(counts: Int32Array, letters: Uint8Array, start: number, end: number): void {
  let i = start;
  for (; i + 4 <= end; i += 4) {
    counts[letters[i] - LETTER_A]++;
    counts[letters[i + 1] - LETTER_A]++;
    counts[letters[i + 2] - LETTER_A]++;
    counts[letters[i + 3] - LETTER_A]++;
  }
  for (; i < end; i++) counts[letters[i] - LETTER_A]++;
}

/** Bit c is set where `counts[c]` is positive. */
function positiveSet(counts: Int32Array): number {
  let set = 0;
  for (let c = 0; c < 26; c++) if (counts[c] > 0) set |= 1 << c;
  return set;
}
