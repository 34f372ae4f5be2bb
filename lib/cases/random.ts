import type { Random } from '../problems/problem.js';
import { textOfBytes } from '../problems/workspace.js';

/** SplitMix32. Written here so that a seed gives the same cases on every platform and in every release. */
export function seededRandom(seed: string): Random {
  let state = 0;
  const next = (): number => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return (mixed ^ (mixed >>> 15)) >>> 0;
  };
  for (let i = 0; i < seed.length; i++) state = next() ^ seed.charCodeAt(i);

  const between = (low: number, high: number): number => low + Math.floor((next() / 2 ** 32) * (high - low + 1));
  return {
    between,
    text(symbols, length) {
      const bytes = new Uint8Array(length);
      for (let i = 0; i < length; i++) bytes[i] = symbols.charCodeAt(between(0, symbols.length - 1));
      return textOfBytes(bytes);
    },
  };
}
