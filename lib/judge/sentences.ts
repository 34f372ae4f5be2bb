import { stretchAfter, stretchBefore } from './words.js';

/** A part of a reply, and where it lies. */
export interface Passage {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** A line that ends in "is", "or", "not", a colon or a comma goes on in the next. A question keeps its mark. */
const SENTENCE_END = /[.!][*_"')]{0,3}\s|[。！]| (?<=\? )|\n(?<!(?:[:：,=]|\b(?:is|or|not))[\s*$`\\[]{1,16})|$/g;

export const overlap = (one: Passage, other: Passage): boolean => one.start < other.end && other.start < one.end;
export const hasWord = (text: string): boolean => /[\p{L}\d]/u.test(text);

/** The sentences within about a hundred words of a place in a reply. The outermost ones may be cut short. */
export function sentencesNear(reply: string, place: number): Passage[] {
  const offset = place - stretchBefore(reply, place).length;
  const near = reply.slice(offset, place + stretchAfter(reply, place).length);
  const sentences: Passage[] = [];
  let start = 0;
  for (const { 0: ending, index: end } of near.matchAll(SENTENCE_END)) {
    const text = near.slice(start, end);
    if (hasWord(text)) sentences.push({ text, start: offset + start, end: offset + end });
    start = end + ending.length;
  }
  return sentences;
}
