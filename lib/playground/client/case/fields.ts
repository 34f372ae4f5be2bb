import { type Case, describeBadCharacter, EXPECTED_K, endOfSymbols } from '../../../cases/case.js';
import type { Problem } from '../../../problems/problem.js';
import { PROBLEMS } from '../../../problems/registry.js';
import { attempt } from '../../../support/errors.js';
import { isRecord, looksLikeJson, parseJson } from '../../../support/json.js';
import { MAX_K, MAX_N } from '../../../support/limits.js';
import { grouped, quote } from '../../../support/wording.js';

// What people type or paste into the two fields, and what is wrong with it, in the page's own words.

export interface Typed {
  readonly problem: Problem;
  readonly text: string;
  readonly k: string;
}

/** The case under the problem's first rule, or a message for each field that is at fault. */
export function readTyped({ problem, text, k }: Typed): { parsed?: Case; textError: string; kError: string } {
  const string = text.trim();
  const moves = /^\d{1,3}([, _\u00a0\u202f]\d{3})+$/.test(k.trim()) ? k.replace(/\D/g, '') : k.trim();
  const textError = faultIn(string, problem);
  let kError = '';
  if (moves === '') kError = 'Type the number of moves.';
  else if (!/^\d+$/.test(moves) || Number(moves) > MAX_K) kError = `k must be ${EXPECTED_K}, but is ${quote(k)}.`;
  const parsed = { problem, rule: problem.rules[0], text: string, k: Number(moves) };
  return { parsed: textError || kError ? undefined : parsed, textError, kError };
}

function faultIn(text: string, { alphabet, label }: Problem): string {
  const end = endOfSymbols(alphabet, text);
  if (text === '') return `Type some ${label.toLowerCase()}, or paste a test file.`;
  if (end < text.length) return `There is ${describeBadCharacter(alphabet, text, end, end + 1)}.`;
  return text.length > MAX_N ? `These are ${grouped(text.length)} characters, and the limit is ${grouped(MAX_N)}.` : '';
}

/** A whole case that was pasted: `n k text`, `text k`, or JSON. It may be of another problem than the one shown. */
export function wholeCaseIn(pasted: string, shown: Problem): Typed | undefined {
  const json = looksLikeJson(pasted) ? attempt(() => parseJson(pasted)) : undefined;
  const fields = isRecord(json) ? json : {};
  const tokens = (typeof fields.input === 'string' ? fields.input : pasted).trim().split(/\s+/, 4);

  for (const problem of [shown, ...PROBLEMS]) {
    const given = fields[problem.field];
    if (typeof given === 'string' || Number.isSafeInteger(given))
      return { problem, text: String(given), k: String(fields.k ?? '') };
    const isContestText = tokens.length === 3 && tokens[0] === String(tokens[2].length);
    const [text, k = ''] = isContestText ? [tokens[2], tokens[1]] : tokens;
    // No one writes k with a leading zero, so "5 08" is a slip of the space bar.
    if ((isContestText || tokens.length === 2) && /^(0|[1-9]\d*)$/.test(k) && faultIn(text, problem) === '')
      return { problem, text, k };
  }
  return undefined;
}
