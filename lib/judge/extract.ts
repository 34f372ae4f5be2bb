import { type Case, endOfSymbols } from '../cases/case.js';
import { undress } from './dressing.js';
import { CUT_OFF, lastMarked } from './marks.js';
import { withoutReasoning } from './reasoning.js';
import { lastEmphasised, lastStated, lastToken } from './unmarked.js';
import { EMPTY_OUTPUT } from './verdict.js';

/**
 * How much a reply must do to give an answer. `extract` also takes one that is not marked. `marked` does not.
 * `cutShort` is `marked` for a reply that did not finish, whose mark must also be closed.
 */
export type Extraction = 'extract' | 'marked' | 'cutShort';

/** `missing` says why the answer is empty. */
export type Extracted = { readonly answer: string; readonly missing?: string };

export function extractionFor({
  extract,
  marked,
}: {
  extract?: boolean | null;
  marked?: boolean | null;
}): Extraction | undefined {
  if (marked) return 'marked';
  return extract ? 'extract' : undefined;
}

const none = (missing: string): Extracted => ({ answer: '', missing });

/** The answer that a reply gives. It is told the alphabet and n, and never the right answer. O(length). */
export function extractAnswer(
  prose: string,
  { problem: { alphabet }, text: { length: n } }: Pick<Case, 'problem' | 'text'>,
  extraction: Extraction = 'extract',
): Extracted {
  const reply = withoutReasoning(prose);
  if (reply === undefined) return none('the reply was cut off in its reasoning');

  const canBeAnswer = (token: string): boolean => token.length >= n && endOfSymbols(alphabet, token) === token.length;
  const wasCutShort = extraction === 'cutShort';
  const marked = lastMarked(reply, { canBeAnswer, wasCutShort });
  if (marked === CUT_OFF) return none('the last answer that the reply marks is cut off or left open');
  if (marked !== undefined) return { answer: marked };
  if (wasCutShort) return none('the reply was cut off before it marked one');
  if (!/\S/.test(reply)) return none(reply === prose ? EMPTY_OUTPUT : 'the reply holds only reasoning');
  if (extraction === 'marked') return none('the reply marks none with a box, an answer tag, JSON or "Final answer:"');

  const token = lastToken(reply);
  const answer = canBeAnswer(token) ? token : lastEmphasised(reply, canBeAnswer);
  if (answer !== undefined) return { answer };
  // A number, or a reply of one token, is a wrong answer. The last word of a sentence is no answer at all.
  const isAttempt =
    (/\d/.test(token) || token === undress(reply)) && [...alphabet.symbols].some((symbol) => token.includes(symbol));
  const guess = isAttempt ? token : lastStated(reply, canBeAnswer);
  return guess !== undefined ? { answer: guess } : none('the reply marks none, and does not end in one');
}
