import type { Answer } from '../problem.js';
import { editableBytes, textOfBytes } from '../workspace.js';
import { COST, DIGIT_0, newDigits } from './digits.js';

/** For each digit, the largest that it can become in at most `moves` moves. */
function largestWithin(moves: number): Uint8Array {
  return Uint8Array.from(COST.statement, (costs) => costs.findLastIndex((cost) => cost <= moves));
}

const FOR_FREE = largestWithin(0);
const FOR_ONE_MOVE = largestWithin(1);

/**
 * The largest number within `k` moves when sticks may be made and thrown away. O(n), whatever k is.
 * Requires: `text` is ASCII digits.
 *
 * A longer number always wins, and then a larger first digit, so k ≥ 2 goes wholly on new digits.
 * A single move buys no digit: it goes to the leftmost place that it improves.
 */
export function largestByStatement(text: string, k: number): Answer {
  const digits = editableBytes(text);
  for (let i = 0; i < digits.length; i++) digits[i] = FOR_FREE[digits[i] - DIGIT_0] + DIGIT_0;
  if (k >= 2) return { runs: [...newDigits(k), { text: textOfBytes(digits), repeat: 1 }], moves: k };

  const moves = k === 1 && improveLeftmost(digits) ? 1 : 0;
  return { runs: [{ text: textOfBytes(digits), repeat: 1 }], moves };
}

function improveLeftmost(digits: Uint8Array): boolean {
  for (let i = 0; i < digits.length; i++) {
    const better = FOR_ONE_MOVE[digits[i] - DIGIT_0] + DIGIT_0;
    if (better > digits[i]) {
      digits[i] = better;
      return true;
    }
  }
  return false;
}
