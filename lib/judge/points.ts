import { assertedPlace, candidatesIn, retracts, standingAmong, statementOf, type Words, wordsIn } from './assertion.js';
import type { Bold } from './bold.js';
import type { Question } from './candidates.js';
import { isPunctuation } from './words.js';

// What one sentence claims, and how strongly. docs/cases.md has the table of points.

export interface Claim {
  /** Undefined if the sentence asserts no one candidate. */
  readonly answer?: string;
  readonly points: number;
  /** Whether it sets any candidate alone in bold. */
  readonly hasBoldCandidate: boolean;
}

/** In its reply. */
export interface Place {
  readonly isFirst: boolean;
  readonly isLast: boolean;
}

// These patterns read a sentence's outline: its words in small letters, with X for each candidate.
const SAYS_ANSWER = new RegExp(`${statementOf('answer|final')}|\\bis the answer\\b`, 'i');
/** More than one word before it would make a step of it, as in "With one move, the best is". */
const OPENING = /(?:^\W*(?:\w+\W+)?|\bso\W+)/.source;
const THE_BEST = /the (?:[a-z]+ )?(?:best|smallest|largest|maximum|minimum|result)\b/.source;
const OPENS_WITH_BEST = new RegExp(`${OPENING}(?:${THE_BEST}[^,;:]{0,100}? (?:is\\b|=)|X is ${THE_BEST})`);
const SUPPOSES = /\b(?:would|could|if)\b|['’]d\b/;

/** Undefined if the sentence is passed over, or takes itself back. */
export function claimOf(sentence: string, place: Place, bold: Bold, question: Question): Claim | undefined {
  const words = wordsIn(sentence);
  const candidates = candidatesIn(words, question);
  if (candidates.length === 0) return undefined;
  const outline = words.map((word, at) => (candidates.includes(at) ? 'X' : word.toLowerCase())).join(' ');
  const saysAnswer = SAYS_ANSWER.test(outline);
  const standing = standingAmong(words, candidates);
  if (standing.length === 0 && !saysAnswer) return undefined;

  const at = assertedPlace(words, standing) ?? assertedPlace(words, inBold(standing, words, bold));
  if (words.slice((at ?? candidates[0]) + 1).some(retracts)) return undefined;

  const answer = at === undefined ? undefined : words[at];
  const isBold = bold.isWhole || (answer !== undefined && bold.alone.includes(answer));
  // A list may start with its number, and a trace with the input.
  const mayOpen = answer !== '1' && (answer !== question.text || isBold);
  const isLoneWord = isOneWord(words) && (place.isLast || (place.isFirst && mayOpen));

  let points = 0;
  if (saysAnswer || isLoneWord) points = 3;
  else if (answer !== undefined && OPENS_WITH_BEST.test(outline)) points = 2;
  if (isBold) points += 1;
  if (SUPPOSES.test(outline)) points -= 2;
  return { answer, points, hasBoldCandidate: candidates.some((each) => bold.alone.includes(words[each])) };
}

function inBold(places: readonly number[], words: Words, { parts }: Bold): number[] {
  const boldWords = parts.flatMap(wordsIn);
  return places.filter((at) => boldWords.includes(words[at]));
}

const isOneWord = (words: Words): boolean => words.filter((word) => !isPunctuation(word)).length === 1;
