import {
  assertedIn,
  candidatesIn,
  DOUBT,
  followsStatement,
  RETRACTION,
  statementOf,
  type Words,
  wordsIn,
} from './assertion.js';
import { assertedInBold } from './bold.js';
import type { Question } from './candidates.js';
import { firstSentence, isPunctuation, lastSentences } from './words.js';

// The answer in prose that marks none. docs/cases.md gives this rule, step by step.

const ANSWER = 'answer|final';
/** One word may come before a sentence's "the". More would make it a step, as in "With one move, the best is". */
const OPENING = '^\\W*(?:[a-z]+\\W+)?the ';
/** Steps have a maximum too, so it counts only at the opening. */
const BEST = `best|smallest|largest|(?<=${OPENING})m(?:ax|in)imum(?= is)`;
const SAYS_ANSWER = new RegExp(statementOf(ANSWER), 'i');
const SAYS_ANSWER_OR_BEST = new RegExp(statementOf(`${ANSWER}|${BEST}`), 'i');
const STARTS_WITH_BEST = new RegExp(OPENING + statementOf(BEST), 'i');

const SENTENCES_READ = 4;

/** The one candidate that a reply asserts: at its end, in bold, or in its first sentence. */
export function concludedIn(reply: string, question: Question): string | undefined {
  const sentences = lastSentences(reply, SENTENCES_READ);
  const hasCandidate = (sentence: string): boolean => candidatesIn(wordsIn(sentence), question).length > 0;
  const latest = (saying: RegExp): number => sentences.findLastIndex((each) => saying.test(each) && hasCandidate(each));
  const assertedAt = (at: number): string | undefined =>
    at < 0 ? undefined : assertedIn(sentences.slice(at), question);

  const last = sentences.at(-1) ?? '';
  const closing = STARTS_WITH_BEST.test(last) ? assertedIn([last], question) : undefined;
  if (closing !== undefined) return closing;
  const answering = latest(SAYS_ANSWER);
  // A reply that takes its answer back may go on to say what is best.
  if (answering >= 0) return assertedAt(answering) ?? assertedAt(latest(SAYS_ANSWER_OR_BEST));
  const bold = assertedInBold(reply, question);
  if (bold !== undefined) return bold;
  const stating = latest(SAYS_ANSWER_OR_BEST);
  if (stating >= 0) return assertedAt(stating);

  const first = firstSentence(reply);
  const atStart = statedIn(first, question);
  const atEnd = assertedAt(sentences.findLastIndex(hasCandidate));
  if (atStart === undefined || RETRACTION.test(reply)) return atEnd;
  return atEnd === undefined || startPrevails(first, last, atEnd) ? atStart : atEnd;
}

/** The candidate that a first sentence asserts right after a statement, or alone. */
function statedIn(sentence: string, question: Question): string | undefined {
  const answer = assertedIn([sentence], question);
  if (answer === undefined) return undefined;
  const words = wordsIn(sentence);
  // A trace may start with the input alone, and a list with its number.
  if (isOneWord(words)) return answer === question.text || answer === '1' ? undefined : answer;
  return words.some((word, at) => word === answer && followsStatement(words, at)) ? answer : undefined;
}

/** Whether a reply's first sentence gives its answer, though a sentence near its end asserts a rival. */
function startPrevails(first: string, last: string, rival: string): boolean {
  const closing = wordsIn(last);
  const closesOnRival = closing.includes(rival) && !closing.some((word) => DOUBT.test(word));
  if (closesOnRival && isOneWord(closing)) return false;
  return SAYS_ANSWER.test(first) || isOneWord(wordsIn(first)) || (STARTS_WITH_BEST.test(first) && !closesOnRival);
}

const isOneWord = (words: Words): boolean => words.filter((word) => !isPunctuation(word)).length === 1;
