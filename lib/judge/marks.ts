import { type AnswerLine, type ReadLine, readLabelled, readUnderHeading, readUnlabelled } from './answer-line.js';
import type { Question } from './candidates.js';
import { undress } from './dressing.js';
import { type Mark, markOf, NOTHING, UNFINISHED } from './mark-content.js';

// The ways in which a reply says "this is my answer". Position alone chooses the answer. The case's symbols may refuse
// a reply, but never choose among its guesses, so a list of guesses earns no more than one does.

/** Finds the content of a box, tag or JSON value in the text up to the next opening. Undefined if it is left open. */
type ReadEnclosed = (text: string, mustClose: boolean) => string | undefined;

type Kind = { readonly opening: RegExp } & ({ readonly enclosed: ReadEnclosed } | { readonly line: ReadLine });

const KINDS: readonly Kind[] = [
  { opening: /\\(?:boxed|fbox)(?: ?\{(?!\})|$)/, enclosed: readBox },
  // This token is found by its end, as a pattern that began with all of it made the search five times slower.
  { opening: /box\|>(?<=<\|begin_of_box\|>)/, enclosed: (text) => upTo(/<\|end_of_box\|>/, text) },
  // Not where the reply only speaks of the tag, or repeats the prompt's "between <answer> and </answer>".
  { opening: /<(?:final_)?answer>(?!`\s| tags?[ .,]|["'*]{0,2} and ["'*`]{0,2}<\/)/, enclosed: readTag },
  { opening: /["'](?:final[ _]?)?answer["']\s{0,8}:/, enclosed: readJsonValue },
  { opening: /final answer[*_]{0,3}(?: is)?[*_]{0,3} ?[:：]/, line: readLabelled },
  // "Here is the corrected answer:" at the end of a line opens a whole new reply.
  {
    opening: /answer(?<=(?<![a-z])(?:revised|corrected|updated) answer)[*_]{0,3} ?[:：](?![*_ ]{0,8}\n)/,
    line: readLabelled,
  },
  // Only at the start of a line or a sentence, or after a special token: "let me check the answer: …" gives none.
  {
    opening:
      /answer(?<=(?:^|\n|[.!?] |\|>)[ \t>#*_-]{0,12}(?:final_|(?:so )?(?:the )?(?:correct|revised|corrected|updated) )?answer)[*_]{0,3} ?[:：]/,
    line: readLabelled,
  },
  // The same in Chinese, where "so", and "final" or "correct", may come first.
  {
    opening: /答案(?<=(?:^|[^\u4e00-\u9fff])(?:所以|因此)?(?:最终|最后|正确)?的?答案)[是为]?[*_]{0,3} ?[:：]/,
    line: readLabelled,
  },
  { opening: /final answer is\b/, line: readUnlabelled },
  // `#### 2. Check` is a heading.
  { opening: /####(?<=(?:^|\n|\|>)[ \t]{0,3}####)(?!#| *\d+[.):] +\S)/, line: readUnlabelled },
  { opening: /answer(?=[*_ ]{0,8}\n)(?<=(?:^|\n)[^a-z\d\n]{0,16}(?:final )?answer)/, line: readUnderHeading },
];
const ANY_OPENING = new RegExp(KINDS.map(({ opening }) => `(${opening.source})`).join('|'), 'gi');
/** Nearly every reply marks its answer this close to its end, so the search starts there. */
const USUAL_TAIL = 300;
/** Reading a flood of openings that mark nothing would take long, so only this many of each kind are kept. */
const KEPT_OF_A_KIND = 100;

/** A `rival` is a line that names another candidate than the mark before it, but may not replace that mark. */
export type Marked = Mark | { readonly holds: 'rival'; readonly text: string };

/** What a reply's marks give. A mark is read only up to the next opening, so this is linear. */
export function lastMarked(reply: string, question: Question, wasCutShort: boolean): Marked {
  const lines: AnswerLine[] = [];
  for (const { kind, start, end } of openingsFromTheEnd(reply)) {
    const text = reply.slice(start, end);
    const mayBeCut = wasCutShort && end === undefined;
    if ('line' in kind) {
      const line = kind.line(text, mayBeCut, question);
      if (line.mark === NOTHING) continue;
      if (lines.length === 0 && (line.isLabelledToken || line.mark === UNFINISHED)) return line.mark;
      lines.push(line);
    } else {
      // A tag that is still open where a line starts has that line inside it.
      const content = kind.enclosed(text, mayBeCut || lines.length > 0);
      if (content === undefined) return lines[0]?.mark ?? UNFINISHED;
      const mark = markOf(content);
      if (mark !== NOTHING) return weigh(mark, lines);
    }
  }
  return lines[0]?.mark ?? NOTHING;
}

/** A box, tag or JSON value against the lines after it, the latest first. Only a labelled token replaces it. */
function weigh(enclosed: Mark, lines: readonly AnswerLine[]): Marked {
  const standing = lines.find(({ isLabelledToken }) => isLabelledToken)?.mark ?? enclosed;
  const lastNaming = lines.find(({ isLabelledToken, candidates }) => isLabelledToken || candidates.length > 0);
  if (!lastNaming || lastNaming.candidates.every((word) => word === standing.text)) return standing;
  // A sentence is no answer that a line could contradict.
  return standing.holds === 'token' ? { holds: 'rival', text: undress(lastNaming.text) } : lines[0].mark;
}

type Opening = { readonly kind: Kind; readonly start: number; readonly end: number | undefined };

function* openingsFromTheEnd(reply: string): Generator<Opening> {
  const inTail = latestOpenings(reply, reply.length - USUAL_TAIL);
  yield* inTail;
  const tailStart = inTail.at(-1)?.start ?? Number.POSITIVE_INFINITY;
  yield* latestOpenings(reply, 0).filter(({ start }) => start < tailStart);
}

function latestOpenings(reply: string, from: number): Opening[] {
  const byKind = KINDS.map((): Opening[] => []);
  ANY_OPENING.lastIndex = from;
  for (let match = ANY_OPENING.exec(reply); match; ) {
    const [index, start] = [match.indexOf(match[0], 1) - 1, ANY_OPENING.lastIndex];
    match = ANY_OPENING.exec(reply);
    byKind[index].push({ kind: KINDS[index], start, end: match?.index });
    if (byKind[index].length > KEPT_OF_A_KIND) byKind[index].shift();
  }
  return ([] as Opening[]).concat(...byKind).sort((a, b) => b.start - a.start);
}

function upTo(closing: RegExp, text: string): string | undefined {
  const end = text.search(closing);
  return end < 0 ? undefined : text.slice(0, end);
}

function readBox(text: string): string | undefined {
  for (let at = 0, depth = 1; at < text.length; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return text.slice(0, at);
  }
  return undefined;
}

/** A stop sequence may have eaten the closing tag. */
function readTag(text: string, mustClose: boolean): string | undefined {
  return upTo(/<\/(?:final_)?answer/i, text) ?? (mustClose || undress(text) === '' ? undefined : text);
}

function readJsonValue(text: string, mustClose: boolean): string | undefined {
  const value = text.trimStart();
  const closing = { '"': /"/, "'": /'/, '[': /]/ }[value[0]];
  if (closing) return upTo(closing, value.slice(1))?.replaceAll('\\n', '\n').replaceAll('\\\\', '\\');
  // A comma before a digit is a thousands separator, or a list: either way the value goes on.
  const bare = upTo(/[}\n]|,(?! ?\d)/, value) ?? (mustClose ? '' : value);
  return /^(?:null\s*)?$/.test(bare) ? undefined : bare;
}
