import { isCandidate, type Question } from './candidates.js';
import { undress } from './dressing.js';
import { firstSentence, isLink, isOperator, isOr, isPunctuation, lastSentences, wordsOf } from './words.js';

// The answer in prose that marks none. docs/cases.md gives this rule, step by step.

/** Chinese words are found inside a longer one, as Chinese has no spaces. */
function anyOf(english: string, chinese: string): RegExp {
  return new RegExp(`^(?:${english.replace(/\s+/g, '|')})$|${chinese.replaceAll(' ', '|')}`, 'i');
}

/** Near a candidate, these say that its clause does not assert it. */
const DOUBT = anyOf(
  `no not cannot \\w+n['’]t never false wrong invalid impossible too
  or if unless suppose would could might maybe perhaps tried than because since`,
  '不 无法 或 如果 假设 可能 吗',
);
/** Anywhere after a candidate, these take it back. They are sought in a word, or in a whole reply. */
const RETRACTION = /(?<![a-z])(?:wait|actually|oops|wrong|incorrect|mistake)(?![a-z])|等等|不对|错/i;
/** The problems' own words for k. They are read as the operator ≤, which casts doubt only on what stands beside it. */
const AT_MOST = /\b(?:not? more than|or (?:fewer|less))\b/gi;

function statementOf(nouns: string): string {
  return `(?:\\b(?:${nouns})(?:\\W+[a-z]{1,12}){0,2}|答案)\\W*(?:\\bis\\b|[=是为])`;
}

const ANSWER = 'answer|final';
/** A step has a maximum too, but seldom starts with it. */
const BEST = 'best|smallest|largest|(?<=^\\W*the )m(?:ax|in)imum';
const SAYS_ANSWER = new RegExp(statementOf(ANSWER), 'i');
const SAYS_ANSWER_OR_BEST = new RegExp(statementOf(`${ANSWER}|${BEST}`), 'i');
const STARTS_WITH_BEST = new RegExp(`^\\W*the ${statementOf(BEST)}`, 'i');
/** Right before the input or in a reply's first sentence, weaker words state an answer too. */
const ENDS_IN_STATEMENT = new RegExp(`${statementOf(`${ANSWER}|${BEST}|result|minimum|maximum`)}[ :：]*$`, 'i');

const BOLD_WORD = /\*\*([^*\s]+)\*\*/g;
/** A reply with more singles none of them out, and a flood of them would be slow to read. */
const MAX_BOLD_WORDS = 1000;

const SENTENCES_READ = 4;
/** How many words away a doubt is still near. */
const NEAR = 6;

type Words = readonly string[];

/** The one candidate that a reply asserts: at its end, in bold, or in its first sentence. */
export function concludedIn(reply: string, question: Question): string | undefined {
  const sentences = lastSentences(reply, SENTENCES_READ);
  const hasCandidate = (sentence: string): boolean => candidatesIn(wordsIn(sentence), question).length > 0;
  const latest = (saying: RegExp): number => sentences.findLastIndex((each) => saying.test(each) && hasCandidate(each));
  const assertedAt = (at: number): string | undefined =>
    at < 0 ? undefined : assertedIn(sentences.slice(at), question);

  const [answering, stating] = [latest(SAYS_ANSWER), latest(SAYS_ANSWER_OR_BEST)];
  // A reply that takes its answer back may go on to say what is best.
  if (answering >= 0) return assertedAt(answering) ?? assertedAt(stating);
  const bold = assertedInBold(reply, question);
  if (bold !== undefined) return bold;
  if (stating >= 0) return assertedAt(stating);

  const first = firstSentence(reply);
  const atStart = statedIn(first, question);
  const atEnd = assertedAt(sentences.findLastIndex(hasCandidate));
  if (atStart === undefined || RETRACTION.test(reply)) return atEnd;
  return atEnd === undefined || startPrevails(first, sentences[sentences.length - 1], atEnd) ? atStart : atEnd;
}

/** The candidate that a sentence asserts right after a statement, or alone. A trace may start with the input alone. */
function statedIn(sentence: string, question: Question): string | undefined {
  const answer = assertedIn([sentence], question);
  if (answer === undefined) return undefined;
  const words = wordsIn(sentence);
  const isStated = words.some((word, at) => word === answer && followsStatement(words, at));
  return isStated || (isOneWord(words) && answer !== question.text) ? answer : undefined;
}

/** Whether a reply's first sentence gives its answer, though a sentence near its end asserts a rival. */
function startPrevails(first: string, last: string, rival: string): boolean {
  const closing = wordsIn(last);
  const closesOnRival = closing.includes(rival) && !closing.some((word) => DOUBT.test(word));
  if (closesOnRival && isOneWord(closing)) return false;
  return SAYS_ANSWER.test(first) || isOneWord(wordsIn(first)) || (STARTS_WITH_BEST.test(first) && !closesOnRival);
}

const isOneWord = (words: Words): boolean => words.filter((word) => !isPunctuation(word)).length === 1;

/** The reply's only candidate in bold, if the reply asserts it where it last sets it so. */
function assertedInBold(reply: string, question: Question): string | undefined {
  let bold: { word: string; start: number; end: number } | undefined;
  let boldWords = 0;
  for (const { 0: span, 1: content, index } of reply.matchAll(BOLD_WORD)) {
    if (++boldWords > MAX_BOLD_WORDS) return undefined;
    const word = undress(content);
    if (word === question.text || !isCandidate(question, word)) continue;
    if (bold && bold.word !== word) return undefined;
    bold = { word, start: index, end: index + span.length };
  }
  if (!bold) return undefined;

  const upToIt = wordsIn(lastSentences(reply.slice(0, bold.end), 1)[0]);
  const at = upToIt.lastIndexOf(bold.word);
  const words = [...upToIt.slice(0, at), ...wordsIn(firstSentence(reply.slice(bold.start)))];
  const isHeading = at === 0 && words[1] === ':';
  return isStanding(words, at) && !isHeading && !RETRACTION.test(reply.slice(bold.end)) ? bold.word : undefined;
}

/** The one candidate that the first of the sentences asserts, unless the rest takes it back. */
function assertedIn(sentences: readonly string[], question: Question): string | undefined {
  const [words, ...following] = sentences.map(wordsIn);
  const standing = candidatesIn(words, question).filter((at) => isStanding(words, at));
  const left = preferred(words, standing);
  if (new Set(left.map((at) => words[at])).size !== 1) return undefined;
  return isTakenBack(words.slice(left[0]).concat(...following)) ? undefined : words[left[0]];
}

const wordsIn = (sentence: string): Words => wordsOf(sentence.replace(AT_MOST, '≤'));

function followsStatement(words: Words, at: number): boolean {
  return ENDS_IN_STATEMENT.test(words.slice(0, at).slice(-NEAR).join(' '));
}

/** The places of a sentence's candidates. Replies repeat the input, so it counts only alone or as the stated answer. */
function candidatesIn(words: Words, question: Question): number[] {
  const isStated = (at: number): boolean =>
    words.every((word) => word === question.text || isPunctuation(word)) || followsStatement(words, at);
  const counts = (at: number): boolean =>
    words[at] === question.text ? isStated(at) : isCandidate(question, words[at]);
  return words.map((_, at) => at).filter(counts);
}

/** In "X, or Y", the comma does not part X from the doubt. */
function startsClause(word: string, at: number, words: Words): boolean {
  return (isPunctuation(word) && !isOr(words[at + 1])) || /^(?:and|but|so|with|than|because|since)$/i.test(word);
}

function isDoubted(words: Words, at: number): boolean {
  const before = words.slice(Math.max(0, at - NEAR), at);
  const after = words.slice(at + 1, at + 1 + NEAR);
  const start = Math.max(0, before.findLastIndex(startsClause));
  const end = after.findIndex(startsClause);
  return [...before.slice(start), ...(end < 0 ? after : after.slice(0, end))].some((word) => DOUBT.test(word));
}

const isInExpression = (words: Words, at: number): boolean => isOperator(words[at - 1]) || isOperator(words[at + 1]);
const isStanding = (words: Words, at: number): boolean => !isDoubted(words, at) && !isInExpression(words, at);
const isTakenBack = (after: Words): boolean => after.some((word) => RETRACTION.test(word));

/** The place right after the last "is" or "=" outside brackets, with the rest of its list. Else all the places. */
function preferred(words: Words, places: number[]): number[] {
  const isInBrackets = (at: number): boolean => words.lastIndexOf('(', at) > words.lastIndexOf(')', at);
  const start = places.findLast((at) => isLink(words[at - 1]) && !isInBrackets(at));
  if (start === undefined) return places;
  let end = start;
  while (places.includes(end) || isPunctuation(words[end]) || words[end] === 'and') end++;
  return places.filter((at) => at >= start && at < end);
}
