import type { Answer } from '../problem.js';

const LETTER_A = 97;

/**
 * The smallest rearrangement of `s` that differs from it in at most `k` places. O(n).
 * Requires: `s` is lowercase ASCII letters, and 0 ≤ k < 2³¹.
 *
 * Fixes the answer from the left. With `excess[c]` = unused c − c in the rest of `s`, the rest
 * can be filled with no fewer mismatches than the sum of the positive excesses, and with exactly
 * that many. Invariant: `slack` = k − mismatches so far − that sum ≥ 0. Proof: docs/problems.md.
 */
export function smallestRearrangement(s: string, k: number): Answer {
  const letters = Buffer.from(s, 'latin1');
  const unused = new Int32Array(26);
  const excess = new Int32Array(26);
  for (let i = 0; i < letters.length; i++) unused[letters[i] - LETTER_A]++;

  let unusedSet = 0;
  for (let c = 0; c < 26; c++) if (unused[c] > 0) unusedSet |= 1 << c;
  let surplusSet = 0;
  let slack = k | 0;

  for (let i = 0; i < letters.length; i++) {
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
  return { runs: [{ text: letters.toString('latin1'), repeat: 1 }], moves: k - slack };
}
