import { type Words, wordsIn } from './assertion.js';
import { type Question, shortestCandidate } from './candidates.js';
import { undress } from './dressing.js';
import { hasWord, overlap, type Passage } from './sentences.js';
import { stretchAfter } from './words.js';

const BOLD = /\*\*([^*\s][^*\n]*)\*\*/g;
/** A flood of bold would be slow to read, so only this many spans are kept. */
const KEPT_SPANS = 100;

/** The last spans in bold, without their dressing. Each is long enough for a candidate, and short enough to read whole. */
export function boldSpans(reply: string, question: Question): Passage[] {
  const shortest = shortestCandidate(question);
  const kept: RegExpExecArray[] = [];
  for (const match of reply.matchAll(BOLD)) {
    if (match[1].length >= shortest) kept.push(match);
    if (kept.length > KEPT_SPANS) kept.shift();
  }
  return kept
    .filter(([, content]) => stretchAfter(content, 0) === content)
    .map(({ 0: whole, 1: content, index }) => ({
      text: undress(content),
      start: index,
      end: index + whole.length,
    }));
}

/** What one sentence sets in bold. */
export interface Bold {
  /** The texts that have a span to themselves. */
  readonly alone: readonly string[];
  readonly words: Words;
  readonly isWhole: boolean;
}

export function boldIn(sentence: Passage, spans: readonly Passage[]): Bold {
  const own = spans.filter((span) => overlap(span, sentence));
  // A span may run over several sentences.
  const part = (start: number, end: number): string =>
    sentence.text.slice(Math.max(0, start - sentence.start), Math.max(0, end - sentence.start));
  return {
    alone: own.map(({ text }) => text),
    words: own.flatMap(({ start, end }) => wordsIn(part(start, end))),
    isWhole: own.some(({ start, end }) => !hasWord(part(sentence.start, start) + part(end, sentence.end))),
  };
}
