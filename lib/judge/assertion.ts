import { isCandidate, type Question } from './candidates.js';
import { isLink, isOperator, isOr, isPunctuation, wordsOf } from './words.js';

// Which candidate one sentence asserts.

/** Chinese words are found inside a longer one, as Chinese has no spaces. */
function anyOf(english: string, chinese: string): RegExp {
  return new RegExp(`^(?:${english.replace(/\s+/g, '|')})$|${chinese.replaceAll(' ', '|')}`, 'i');
}

/** Near a candidate, these say that its clause does not assert it. */
export const DOUBT = anyOf(
  `no not cannot \\w+n['’]t never false wrong invalid impossible too
  or if unless suppose would could might maybe perhaps tried than because since`,
  '不 无法 或 如果 假设 可能 吗',
);
/** Anywhere after a candidate, these take it back. They are sought in a word, or in a whole reply. */
export const RETRACTION = /(?<![a-z])(?:wait|actually|oops|wrong|incorrect|mistake)(?![a-z])|等等|不对|错/i;
/** The problems' own words for k. They are read as the operator ≤, which casts doubt only on what stands beside it. */
const AT_MOST = /\b(?:not? more than|or (?:fewer|less))\b/gi;

/** The source of a pattern for "answer is", "best one is" and the like. */
export function statementOf(nouns: string): string {
  return `(?:\\b(?:${nouns})(?:\\W+[a-z]{1,12}){0,2}|答案)\\W*(?:\\bis\\b|[=是为])`;
}

const ENDS_IN_STATEMENT = new RegExp(
  `${statementOf('answer|best|final|smallest|largest|result|minimum|maximum')}[ :：]*$`,
  'i',
);
/** How many words away a doubt is still near. */
const NEAR = 6;

export type Words = readonly string[];

/** The one candidate that the first of the sentences asserts, unless the rest takes it back. */
export function assertedIn(sentences: readonly string[], question: Question): string | undefined {
  const [words, ...following] = sentences.map(wordsIn);
  const standing = candidatesIn(words, question).filter((at) => isStanding(words, at));
  const left = preferred(words, standing);
  if (new Set(left.map((at) => words[at])).size !== 1) return undefined;
  return isTakenBack(words.slice(left[0]).concat(...following)) ? undefined : words[left[0]];
}

export const wordsIn = (sentence: string): Words => wordsOf(sentence.replace(AT_MOST, '≤'));

export function followsStatement(words: Words, at: number): boolean {
  return ENDS_IN_STATEMENT.test(words.slice(0, at).slice(-NEAR).join(' '));
}

/** The places of a sentence's candidates. Replies repeat the input, so it counts only alone or as the stated answer. */
export function candidatesIn(words: Words, question: Question): number[] {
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
export const isStanding = (words: Words, at: number): boolean => !isDoubted(words, at) && !isInExpression(words, at);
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
