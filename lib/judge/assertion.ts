import { isCandidate, type Question } from './candidates.js';
import { isLink, isOperator, isOr, isPunctuation, wordsOf } from './words.js';

// Which candidate one sentence asserts.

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
const RETRACTION = /(?<![a-z])(?:wait|oops|wrong|incorrect|mistake)(?![a-z])|等等|不对|错/i;
/** Inside a sentence, as in "only two letters actually move", it takes nothing back. */
const ACTUALLY = /Actually(?![a-z])/;
/** Whether a word, or a longer text, takes back what came before it. */
export const retracts = (text: string): boolean => RETRACTION.test(text) || ACTUALLY.test(text);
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

/** Where a sentence asserts one candidate, if it does, among the places of those that stand. */
export function assertedPlace(words: Words, standing: number[]): number | undefined {
  const left = preferred(words, standing);
  return left.every((at) => words[at] === words[left[0]]) ? left.at(0) : undefined;
}

export const wordsIn = (sentence: string): Words => wordsOf(sentence.replace(AT_MOST, '≤'));

function followsStatement(words: Words, at: number): boolean {
  return ENDS_IN_STATEMENT.test(words.slice(Math.max(0, at - NEAR), at).join(' '));
}

/** The places of a sentence's candidates. Replies repeat the input, so it counts only alone or as the stated answer. */
export function candidatesIn(words: Words, question: Question): number[] {
  const isAlone = words.every((word) => word === question.text || isPunctuation(word));
  const counts = (at: number): boolean =>
    words[at] === question.text ? isAlone || followsStatement(words, at) : isCandidate(question, words[at]);
  return words.map((_, at) => at).filter(counts);
}

/** In "X, or Y", the comma does not part X from the doubt. */
function startsClause(word: string, at: number, words: Words): boolean {
  return (isPunctuation(word) && !isOr(words[at + 1])) || /^(?:and|but|so|with|than|because|since)$/i.test(word);
}

/** Those of the places that have no doubt near them in their clause, and no operator beside them. */
export function standingAmong(words: Words, places: readonly number[]): number[] {
  const doubts = words.map((word) => DOUBT.test(word));
  function isDoubted(at: number): boolean {
    const from = Math.max(0, at - NEAR);
    const start = from + Math.max(0, words.slice(from, at).findLastIndex(startsClause));
    const length = words.slice(at + 1, at + 1 + NEAR).findIndex(startsClause);
    const end = at + 1 + (length < 0 ? NEAR : length);
    return doubts.slice(start, at).includes(true) || doubts.slice(at + 1, end).includes(true);
  }
  return places.filter((at) => !isDoubted(at) && !isOperator(words[at - 1]) && !isOperator(words[at + 1]));
}

/** The place right after the last "is" or "=" outside brackets, with the rest of its list. Else all the places. */
function preferred(words: Words, places: number[]): number[] {
  const isInBrackets = (at: number): boolean => words.lastIndexOf('(', at) > words.lastIndexOf(')', at);
  const start = places.findLast((at) => isLink(words[at - 1]) && !isInBrackets(at));
  if (start === undefined) return places;
  let end = start;
  while (places.includes(end) || isPunctuation(words[end]) || words[end] === 'and') end++;
  return places.filter((at) => at >= start && at < end);
}
