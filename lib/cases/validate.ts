import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Problem } from '../problems/problem.js';
import { invalid } from '../support/errors.js';
import { quote } from '../support/wording.js';
import { type Case, checkDraft } from './case.js';
import { formatContestText, splitContestText } from './contest-text.js';

/** Holds a test file to the contest's limits and to its format, byte for byte. */
export function validateContestText(problem: Problem, rule: string | null, bytes: Uint8Array, withN = false): Case {
  if (getBOMEncoding(bytes)) throw invalid('the file starts with a byte order mark; save it as plain ASCII');
  const input = Buffer.from(bytes).toString('latin1');
  const parsed = checkDraft(problem, rule, splitContestText(problem, rule, input), true);
  const exact = formatContestText(parsed, withN);
  if (input === exact) return parsed;

  let index = 0;
  while (input[index] === exact[index]) index++;
  const lines = input.slice(0, index).split('\n');
  const show = (character?: string): string => (character === undefined ? 'the end of the file' : quote(character));
  const format =
    exact.indexOf('\n') === exact.length - 1
      ? `one line, "${problem.field} k"`
      : `"n k", then ${problem.field} on its own line`;
  throw invalid(
    `line ${lines.length}, column ${lines[lines.length - 1].length + 1}: expected ${show(exact[index])}, but found ${show(input[index])}; the format is ${format}`,
  );
}
