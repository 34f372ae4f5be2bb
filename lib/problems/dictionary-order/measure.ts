import type { Measure, Output } from '../problem.js';

export const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

// Cleared at each call: making it anew would cost as much as measuring a short word.
const counts = new Int32Array(LETTERS.length);

/** The number of places where a rearrangement of `s` differs from `s`. */
export function measure(s: string, output: Output): Measure {
  if (output.length !== s.length) {
    return { illegal: `the output's length is ${output.length}, but the input's is ${s.length}` };
  }
  const { tail } = output;
  const first = LETTERS.charCodeAt(0);
  counts.fill(0);
  let moves = 0;
  for (let i = 0; i < s.length; i++) {
    const letter = s.charCodeAt(i);
    counts[letter - first]++;
    moves += +(letter !== tail.charCodeAt(i));
  }
  const odd = counts.findIndex((count, letter) => count !== output.counts[letter]);
  if (odd < 0) return { moves };
  return {
    illegal: `not a rearrangement: the output has ${output.counts[odd]} of "${LETTERS[odd]}", but the input has ${counts[odd]}`,
  };
}

/** How many letters keep `word` from being a rearrangement of `s`. Requires: it has only lowercase letters. */
export function slips(s: string, word: string): number {
  const first = LETTERS.charCodeAt(0);
  counts.fill(0);
  for (let i = 0; i < s.length; i++) counts[s.charCodeAt(i) - first]++;
  let shared = 0;
  for (let i = 0; i < word.length; i++) shared += +(counts[word.charCodeAt(i) - first]-- > 0);
  return Math.max(s.length, word.length) - shared;
}
