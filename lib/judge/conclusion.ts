import { isCandidate, type Question } from './candidates.js';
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
/** A sentence that starts so draws a conclusion from those before it. */
const INFERENCE = /^\W*(?:so|thus|therefore|hence|所以|因此)(?![a-z])/i;

function statementOf(nouns: string): string {
  return `(?:\\b(?:${nouns})(?:\\W+[a-z]{1,12}){0,2}|答案)\\W*(?:\\bis\\b|[=是为])`;
}

const FINAL_NOUNS = 'answer|best|final|smallest|largest';
/** "The answer is", "the best one is" and the like. */
const STATEMENT = new RegExp(statementOf(FINAL_NOUNS), 'i');
/** Steps and asides have a result or a maximum too, so these words state an answer only right before it. */
const ENDS_IN_STATEMENT = new RegExp(`${statementOf(`${FINAL_NOUNS}|result|minimum|maximum`)}[ :：]*$`, 'i');

const SENTENCES_READ = 4;
/** How many words away a doubt is still near. */
const NEAR = 6;

type Words = readonly string[];

/** The one candidate that a reply asserts at its end, or else in its first sentence. */
export function concludedIn(reply: string, question: Question): string | undefined {
  const sentences = lastSentences(reply, SENTENCES_READ);
  const hasCandidate = (sentence: string): boolean => candidatesIn(wordsIn(sentence), question).length > 0;
  const stating = sentences.findLastIndex((sentence) => STATEMENT.test(sentence) && hasCandidate(sentence));
  if (stating >= 0) return assertedIn(sentences.slice(stating), question);

  const last = sentences.findLastIndex(hasCandidate);
  const atTheEnd = last < 0 ? undefined : assertedIn(sentences.slice(last), question);
  // What was stated earlier is only a step, if the reply goes on to conclude something.
  if (atTheEnd !== undefined && concludes(sentences.slice(last))) return atTheEnd;
  for (let at = last; at >= 0; at--) {
    const answer = statedIn(sentences.slice(at), question);
    if (answer !== undefined) return answer;
  }
  const first = statedIn([firstSentence(reply)], question);
  return first === undefined || RETRACTION.test(reply) ? atTheEnd : first;
}

/** Whether the first of the sentences starts with "so" or the like, or is one word that ends the reply. */
function concludes([sentence, ...following]: readonly string[]): boolean {
  if (INFERENCE.test(sentence)) return true;
  return following.length === 0 && wordsIn(sentence).filter((word) => !isPunctuation(word)).length === 1;
}

/** What `assertedIn` gives, if it comes right after "the answer is" or the like. */
function statedIn(sentences: readonly string[], question: Question): string | undefined {
  const answer = assertedIn(sentences, question);
  if (answer === undefined) return undefined;
  const isStated = wordsIn(sentences[0]).some((word, at, words) => word === answer && followsStatement(words, at));
  return isStated ? answer : undefined;
}

/** The one candidate that the first of the sentences asserts, unless the rest takes it back. */
function assertedIn(sentences: readonly string[], question: Question): string | undefined {
  const [words, ...following] = sentences.map(wordsIn);
  const standing = candidatesIn(words, question).filter((at) => !isDoubted(words, at) && !isInExpression(words, at));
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
