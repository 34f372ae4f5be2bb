import { stretchAfter, stretchBefore } from './words.js';

/** A part of a reply, and where it lies. */
export interface Passage {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** A line that ends in "is", "or", "not", a colon or a comma goes on in the next. A question keeps its mark. */
const SENTENCE_END = /[.!][*_"')]{0,3}\s|[。！]| (?<=\? )|\n(?<!(?:[:：,=]|\b(?:is|or|not))[\s*$`\\[]{1,16})/g;

export const overlap = (one: Passage, other: Passage): boolean => one.start < other.end && other.start < one.end;
export const hasWord = (text: string): boolean => /[\p{L}\d]/u.test(text);

/** The first sentences, up to `count`, within about a hundred words of a place. The outermost ones may be cut short. */
export function sentencesNear(reply: string, place: number, count = Number.POSITIVE_INFINITY): Passage[] {
  const offset = place - stretchBefore(reply, place).length;
  const near = reply.slice(offset, place + stretchAfter(reply, place).length);
  const sentences: Passage[] = [];
  for (let start = 0; start < near.length && sentences.length < count; ) {
    SENTENCE_END.lastIndex = start;
    const ending = SENTENCE_END.exec(near);
    const end = ending?.index ?? near.length;
    const text = near.slice(start, end);
    if (hasWord(text)) sentences.push({ text, start: offset + start, end: offset + end });
    start = end + (ending?.[0].length ?? 0);
  }
  return sentences;
}
