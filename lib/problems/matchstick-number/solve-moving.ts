import type { Answer } from '../problem.js';
import { editableBytes, textOfBytes } from '../workspace.js';
import type { Changes } from './changes.js';
import { DIGIT_0, newDigits } from './digits.js';
import { Stock } from './stock.js';

/**
 * The largest number within `k` moves when sticks are only moved. O(n), whatever k is.
 * Requires: `text` is ASCII digits, and 0 ≤ k ≤ 10⁹.
 *
 * Frees as many sticks as `k` allows, for the new digits. Then, from the left, each place takes the
 * largest digit that keeps the invariant: the places to its right can free `owed` sticks within
 * `budget` moves. Proof: docs/problems.md.
 */
export function largestByMoving(text: string, k: number, changes: Changes): Answer {
  const digits = editableBytes(text);
  const rest = new Stock(digits, changes);
  const most = rest.mostFreed(k);
  const freed = most === 1 ? 0 : most; // One stick makes no digit, though it may still change places.
  const moves = fixPlaces(digits, rest, changes, freed, k);

  let answer = '';
  for (const run of newDigits(freed)) answer += run.text.repeat(run.repeat);
  return { runs: [{ text: answer + textOfBytes(digits), repeat: 1 }], moves };
}

/** The sticks that `k` moves can free for new digits. */
export function mostFreed(text: string, k: number, changes: Changes): number {
  return new Stock(editableBytes(text), changes).mostFreed(k);
}

/** Gives each place its digit, and returns the moves spent. */
function fixPlaces(digits: Uint8Array, rest: Stock, changes: Changes, freed: number, k: number): number {
  let owed = freed | 0;
  let budget = k | 0;
  // Two places with the same digit can swap their changes, so a change that one could not afford is out for all later ones.
  const ruledOut = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let i = 0; i < digits.length; i++) {
    const digit = digits[i] - DIGIT_0;
    const options = changes.options[digit];
    rest.remove(digit);

    let change = options[ruledOut[digit]];
    while (change.moves + rest.movesToFree(owed - change.frees) > budget) change = options[++ruledOut[digit]];
    digits[i] = change.to + DIGIT_0;
    owed -= change.frees;
    budget -= change.moves;
  }
  return k - budget;
}
