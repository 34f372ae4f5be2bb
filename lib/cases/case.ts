import type { Alphabet, Instance, Problem } from '../problems/problem.js';
import { invalid } from '../support/errors.js';
import { MAX_K, MAX_N } from '../support/limits.js';
import { skip } from '../support/strings.js';
import { grouped, plural, quote } from '../support/wording.js';

/** A case that is known to be within the limits. */
export interface Case extends Instance {
  readonly problem: Problem;
  readonly rule: string | null;
}

/** A case as it was written, not yet checked. */
export interface Draft {
  readonly text: string;
  readonly k: string | number;
  readonly n?: string | number | null;
}

export const EXPECTED_K = `a whole number from 0 to ${grouped(MAX_K)}`;
export const EXPECTED_N = `a whole number from 1 to ${grouped(MAX_N)}`;

export function checkDraft(problem: Problem, rule: string | null, draft: Draft, strict = false): Case {
  const { field, alphabet } = problem;
  const { text } = draft;
  const n = draft.n == null ? text.length : wholeNumber('n', draft.n, MAX_N, EXPECTED_N);
  const k = wholeNumber('k', draft.k, MAX_K, EXPECTED_K);

  const end = endOfSymbols(alphabet, text);
  if (end < text.length) throw invalid(`${field} has ${describeBadCharacter(alphabet, text, end, end + 1)}`);
  if (text === '') throw invalid(`${field} is empty`);
  if (n !== text.length) throw invalid(`n is ${n}, but ${field} has ${plural(text.length, 'character')}`);
  if (n > MAX_N) throw invalid(`${field} has ${grouped(n)} characters; the limit is ${grouped(MAX_N)}`);

  const parsed = { problem, rule, text, k };
  if (strict) checkContestLimits(parsed);
  return parsed;
}

function wholeNumber(name: string, value: string | number, max: number, expected: string): number {
  const number = typeof value === 'number' || /^\d+$/.test(value) ? Number(value) : Number.NaN;
  if (Number.isInteger(number) && number >= 0 && number <= max) return Math.abs(number); // JSON allows -0.
  throw invalid(`${name} must be ${expected}, but is ${quote(value)}`);
}

function checkContestLimits({ problem, rule, text, k }: Case): void {
  const { maxN, maxK, leadingZero } = problem.contest(rule);
  const n = text.length;
  if (n > maxN) throw invalid(`n is ${n}, but the contest's limit is ${grouped(maxN)}`);
  if (maxK === 'n' && k > n) throw invalid(`k is ${k}, but the contest's limit is n, which is ${n}`);
  if (maxK !== 'n' && k > maxK) throw invalid(`k is ${k}, but the contest's limit is ${grouped(maxK)}`);
  if (!leadingZero && text.startsWith('0')) throw invalid('the contest allows no leading zero');
}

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
export function describeBadCharacter(alphabet: Alphabet, text: string, index: number, position: number): string {
  const [character] = text.slice(index, index + 2);
  return `${quote(character)} at position ${position}, which is not ${alphabet.description}`;
}
