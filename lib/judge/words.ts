import { skip } from '../support/strings.js';
import { DRESSING, plainNumber, SEPARATOR } from './dressing.js';

// Prose as words and signs.

/** One or more of these characters. Under the flag `u`, a plain `+` takes stack for each, and a long word overflows it. */
const oneOrMore = (characters: string): string => `[${characters}]+?(?![${characters}])`;
const RUN = oneOrMore('a-zA-Z\\d');
const WORD = `${RUN}(?:(?:[.'’]|(?<=\\d)(?:${SEPARATOR})(?=\\d))${RUN})*`;
/** Chinese has no spaces, so it is parted only at its words for "is". */
const CHINESE = /[是为]|(?:(?![是为])[\u4e00-\u9fff])+/;
/** A star between spaces or digits multiplies, and a hyphen before a word is a dash. */
const SIGN = /[<>!]=|->|(?<= )\*(?= )|(?<=\d)\*(?=\d)|- (?=[a-zA-Z])|[.,;:!()。，！]/;
const BULLET = /(?<=^|\n) *(?:[-*•>]|#+) /;
const PIECE = new RegExp(
  `(?:${BULLET.source}|(${WORD}|${CHINESE.source}|${SIGN.source})|${DRESSING}|(\\\\${oneOrMore('a-zA-Z')}|\\S)) *`,
  'gu',
);

/** Only so much is read on either side of a place, which bounds the work. A word of any length counts as one. */
const STRETCH = '(?:[a-zA-Z\\d]+|[^]){0,200}';
const AFTER = new RegExp(STRETCH, 'y');
/** It is a lookbehind, as only that reads a text backwards. */
const BEFORE = new RegExp(`(?<=(${STRETCH}))`, 'y');

export const stretchAfter = (text: string, place: number): string => text.slice(place, skip(AFTER, text, place));

export function stretchBefore(text: string, place: number): string {
  BEFORE.lastIndex = place;
  return BEFORE.exec(text)?.[1] ?? '';
}

export const firstWords = (text: string): string[] => wordsOf(stretchAfter(text, 0));

/** A quick test that spares `wordsOf`. The only space inside a word is LaTeX's `\ ` between a number's thousands. */
export function mayHaveWordOf(length: number, text: string): boolean {
  let start = 0;
  for (let space = text.indexOf(' '); space >= 0 && space - start < length; space = text.indexOf(' ', space + 1)) {
    if (text[space - 1] !== '\\') start = space + 1;
  }
  return text.length - start >= length;
}

export function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (let piece = PIECE.exec(text); piece; piece = PIECE.exec(text)) {
    const word = piece[1] ?? piece[2];
    if (word) words.push(plainNumber(word));
  }
  return words;
}

export const isPunctuation = (word: string): boolean => /^(?:[.,;:!()。，！；：（）、—–]|- )$/.test(word);
export const isLink = (word: string): boolean => /^(?:is|are|=|是|为|→|->|\\to|\\rightarrow)$/.test(word);
export const isOr = (word: string): boolean => /^or$|^或/i.test(word);
/** Any other sign, such as `+`, `%` or `\frac`. */
export const isOperator = (word = ''): boolean => /^[^\p{L}\d]/u.test(word) && !isPunctuation(word) && !isLink(word);
