import { retracts } from './assertion.js';
import { boldIn, boldSpans } from './bold.js';
import { isCandidate, type Question, shortestCandidate } from './candidates.js';
import { type Claim, claimOf, type Place } from './points.js';
import { overlap, type Passage, sentencesNear } from './sentences.js';
import { mayHaveWordOf } from './words.js';

// The answer in prose that marks none: its sentences are ranked by points. docs/cases.md gives the rule.

const LAST_SENTENCES = 4;

interface Sentence extends Passage, Place {
  readonly isAmongLast: boolean;
}

/** The one candidate that a reply's best sentence asserts. */
export function concludedIn(reply: string, question: Question): string | undefined {
  const spans = boldSpans(reply, question);
  const boldCandidates = spans.filter(({ text }) => isCandidate(question, text));
  let winner: Claim | undefined;
  let winnerEnd = reply.length;
  for (const sentence of sentencesFromTheEnd(reply, boldCandidates)) {
    if (!mayHaveWordOf(shortestCandidate(question), sentence.text)) continue;
    const claim = claimOf(sentence.text, sentence, boldIn(sentence, spans), question);
    if (!claim || (winner && claim.points <= winner.points)) continue;
    const competes = sentence.isAmongLast || claim.hasBoldCandidate || (sentence.isFirst && claim.points > 0);
    if (!competes) continue;
    // What follows the winner so far has been searched already.
    if (retracts(reply.slice(sentence.end, winnerEnd))) break;
    [winner, winnerEnd] = [claim, sentence.end];
  }
  return winner?.answer;
}

/** The last four, those that hold one of the spans, and the first, each once. The rest of a long reply is never split. */
function sentencesFromTheEnd(reply: string, spans: readonly Passage[]): Sentence[] {
  const [first] = sentencesNear(reply, 0, 1);
  let near = sentencesNear(reply, reply.length);
  const last = near.slice(-LAST_SENTENCES);
  const taken = last.toReversed();
  const isEarlier = ({ start }: Passage): boolean => start < (taken.at(-1)?.start ?? reply.length);
  for (const span of spans.toReversed()) {
    if (!isEarlier(span)) continue;
    // One stretch serves all its spans, but for those of its first sentence, which may be cut short.
    if (near.length < 2 || span.start < near[1].start) near = sentencesNear(reply, span.end);
    taken.push(...near.filter((each) => overlap(each, span)));
  }
  if (first && isEarlier(first)) taken.push(first);
  return taken.map(({ text, start, end }, fromEnd) => ({
    text,
    start,
    end,
    isFirst: start === first?.start,
    isLast: fromEnd === 0 && last.length > 0,
    isAmongLast: fromEnd < last.length,
  }));
}
