import type { Measure, Output } from '../problem.js';

export const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** The number of places where a rearrangement of `s` differs from `s`. */
export function measure(s: string, output: Output): Measure {
  if (output.length !== s.length) {
    return { illegal: `the output's length is ${output.length}, but the input's is ${s.length}` };
  }
  const counts = new Array<number>(LETTERS.length).fill(0);
  let moves = 0;
  for (let i = 0; i < s.length; i++) {
    counts[s.charCodeAt(i) - LETTERS.charCodeAt(0)]++;
    if (s.charCodeAt(i) !== output.tail.charCodeAt(i)) moves++;
  }
  const odd = counts.findIndex((count, letter) => count !== output.counts[letter]);
  if (odd < 0) return { moves };
  return {
    illegal: `not a rearrangement: the output has ${output.counts[odd]} of "${LETTERS[odd]}", but the input has ${counts[odd]}`,
  };
}
