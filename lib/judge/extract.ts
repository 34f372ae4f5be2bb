import { withLineFeeds } from '../support/strings.js';
import { quote } from '../support/wording.js';
import type { Question } from './candidates.js';
import { concludedIn } from './conclusion.js';
import { isToken, undress } from './dressing.js';
import { lastMarked } from './marks.js';
import { withoutReasoning } from './reasoning.js';
import type { Extraction } from './submission.js';
import { EMPTY_OUTPUT } from './verdict.js';

/** `missing` says why the answer is empty. */
export type Extracted = { readonly answer: string; readonly missing?: string };

const REFUSALS = {
  sentence: 'the last mark holds more than one token',
  rival: 'a line after the marked answer names another',
};

const none = (missing: string): Extracted => ({ answer: '', missing });

/** The answer that a reply gives. O(length). */
export function extractAnswer(prose: string, question: Question, extraction: Extraction = 'extract'): Extracted {
  const reply = withoutReasoning(withLineFeeds(prose));
  if (reply === undefined) return none('the reply was cut off in its reasoning');

  const wasCutShort = extraction === 'cutShort';
  const marked = lastMarked(reply, question, wasCutShort);
  if (marked.holds === 'token') return { answer: marked.text };
  if (marked.holds === 'unfinished') return none('the last answer that the reply marks is cut off or left open');
  if (marked.holds === 'sentence' || marked.holds === 'rival') {
    // As one line, so that guesses on lines of their own are rivals.
    const sentence = `The answer is ${marked.text.replaceAll('\n', ' ')}`;
    const answer = extraction === 'extract' && concludedIn(sentence, question);
    return answer ? { answer } : none(`${REFUSALS[marked.holds]}: ${quote(marked.text)}`);
  }
  if (wasCutShort) return none('the reply was cut off before it marked one');
  if (!/\S/.test(reply)) return none(/\S/.test(prose) ? 'the reply holds only reasoning' : EMPTY_OUTPUT);
  if (extraction === 'marked') return none('the reply marks none with a box, an answer tag, JSON or "Final answer:"');

  const whole = undress(reply);
  const answer = isToken(whole) ? whole : concludedIn(reply, question);
  return answer ? { answer } : none('the reply marks none, and its conclusion asserts no one answer');
}
