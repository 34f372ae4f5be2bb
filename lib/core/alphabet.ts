import type { Alphabet } from '../problems/problem.js';
import { skip } from './scan.js';
import { quote } from './wording.js';

const prefixPatterns = new Map<Alphabet, RegExp>();

/** Where the first character outside the alphabet is, from `start` on; else the text's length. */
export function endOfSymbols(alphabet: Alphabet, text: string, start = 0): number {
  let pattern = prefixPatterns.get(alphabet);
  if (!pattern) {
    pattern = new RegExp(`[${alphabet.symbols.replace(/\W/g, '\\$&')}]*`, 'y');
    prefixPatterns.set(alphabet, pattern);
  }
  return skip(pattern, text, start);
}

/** Names the character at `index` of `text`, which is at `position` (from 1) for the user. */
export function describeStranger(alphabet: Alphabet, text: string, index: number, position: number): string {
  const [character] = text.slice(index, index + 2);
  return `${quote(character)} at position ${position}, which is not ${alphabet.description}`;
}
