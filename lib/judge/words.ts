import { DRESSING, plainNumber, SEPARATOR } from './dressing.js';

// Prose as sentences of words and signs.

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

/** Only so much of a line's start or a reply's end is read, which bounds the work. A word of any length counts as one. */
const STRETCH = '(?:[a-zA-Z\\d]+|[^]){0,200}';
const START = new RegExp(STRETCH);
/** It is a lookbehind, as only that reads a text backwards. */
const END = new RegExp(`(?<=(${STRETCH}))`, 'y');

/** A line that ends in "is", "or", "not", a colon or a comma goes on in the next. A question keeps its mark. */
const SENTENCE_END = /[.!][*_"')]{0,3}\s|[。！]| (?<=\? )|\n(?<!(?:[:：,=]|\b(?:is|or|not))[\s*$`\\[]{1,16})/;

export const firstWords = (text: string): string[] => wordsOf(START.exec(text)?.[0] ?? '');

export const firstSentence = (text: string): string => sentencesOf(START.exec(text)?.[0] ?? '')[0] ?? '';

export function lastSentences(text: string, count: number): string[] {
  END.lastIndex = text.length;
  return sentencesOf(END.exec(text)?.[1] ?? '').slice(-count);
}

const sentencesOf = (text: string): string[] => text.split(SENTENCE_END).filter((piece) => /[\p{L}\d]/u.test(piece));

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
