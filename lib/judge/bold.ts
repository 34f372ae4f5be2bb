import { assertedIn, isStanding, RETRACTION, wordsIn } from './assertion.js';
import { isCandidate, type Question, shortestCandidate } from './candidates.js';
import { undress } from './dressing.js';
import { firstSentence, lastSentences } from './words.js';

const BOLD = /\*\*([^*\s][^*\n]*)\*\*/g;
/** Past so many spans that are long enough for a candidate, bold singles nothing out, and would be slow to read. */
const MAX_SPANS = 100;

/** The candidate that stands alone in bold, if no other is asserted in bold. The input does not count. */
export function assertedInBold(reply: string, question: Question): string | undefined {
  const spans: RegExpExecArray[] = [];
  for (const span of reply.matchAll(BOLD)) {
    if (span[1].length >= shortestCandidate(question)) spans.push(span);
    if (spans.length > MAX_SPANS) return undefined;
  }
  const contents = spans.map(([, content]) => undress(content));
  const last = contents.findLastIndex((content) => content !== question.text && isCandidate(question, content));
  if (last < 0) return undefined;

  const word = contents[last];
  const isRival = (content: string): boolean =>
    content !== word && content !== question.text && (assertedIn([firstSentence(content)], question) ?? word) !== word;
  return !contents.some(isRival) && standsIn(reply, spans[last], word) ? word : undefined;
}

/** Whether the word in a span is neither doubted in its sentence, nor taken back, nor the heading of a list's item. */
function standsIn(reply: string, { 0: span, index: start }: RegExpExecArray, word: string): boolean {
  const end = start + span.length;
  const upToIt = lastSentences(reply.slice(0, end), 1).flatMap(wordsIn);
  const at = upToIt.lastIndexOf(word);
  if (at < 0) return false;
  const words = [...upToIt.slice(0, at), ...wordsIn(firstSentence(reply.slice(start)))];
  const isHeading = at === 0 && words[1] === ':';
  return isStanding(words, at) && !isHeading && !RETRACTION.test(reply.slice(end));
}
