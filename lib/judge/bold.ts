import { type Question, shortestCandidate } from './candidates.js';
import { undress } from './dressing.js';
import { hasWord, overlap, type Passage } from './sentences.js';
import { stretchAfter } from './words.js';

const BOLD = /\*\*([^*\s][^*\n]*)\*\*/g;
/** Matches where a list's item, or any line or sentence, starts. */
const ITEM_START = /(?<=(?:^|\n|[.!?] |\d\) )[ \t>#*•-]{0,12})/y;
/** A flood of bold would be slow to read, so only this many spans are kept. */
const KEPT_SPANS = 100;

/** The last spans in bold, without their dressing. Each is long enough for a candidate, and short enough to read whole. */
export function boldSpans(reply: string, question: Question): Passage[] {
  const shortest = shortestCandidate(question);
  const kept: Passage[] = [];
  for (const { 0: whole, 1: text, index } of reply.matchAll(BOLD)) {
    if (text.length >= shortest) kept.push({ text, start: index, end: index + whole.length });
    if (kept.length > KEPT_SPANS) kept.shift();
  }
  return kept
    .filter((span) => stretchAfter(span.text, 0) === span.text && !isHeading(reply, span))
    .map((span) => ({ ...span, text: undress(span.text) }));
}

/** A heading starts its item, and has the item's number or a colon. */
function isHeading(reply: string, { text, start, end }: Passage): boolean {
  ITEM_START.lastIndex = start;
  return ITEM_START.test(reply) && (/^\d\d?\. /.test(text) || text.endsWith(':') || reply[end] === ':');
}

/** What one sentence sets in bold. */
export interface Bold {
  /** The texts that have a span to themselves. */
  readonly alone: readonly string[];
  /** Of each span, the part that lies in the sentence. */
  readonly parts: readonly string[];
  readonly isWhole: boolean;
}

export function boldIn(sentence: Passage, spans: readonly Passage[]): Bold {
  const own = spans.filter((span) => overlap(span, sentence));
  // A span may run over several sentences.
  const part = (start: number, end: number): string =>
    sentence.text.slice(Math.max(0, start - sentence.start), Math.max(0, end - sentence.start));
  return {
    alone: own.map(({ text }) => text),
    parts: own.map(({ start, end }) => part(start, end)),
    isWhole: own.some(({ start, end }) => ![part(sentence.start, start), part(end, sentence.end)].some(hasWord)),
  };
}
