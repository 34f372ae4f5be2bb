import { hasAnswerForm, isCandidate, type Question } from './candidates.js';
import { isToken, undress } from './dressing.js';
import { firstWords, isOperator, isOr, isPunctuation } from './words.js';

// The ways in which a reply says "this is my answer". Position alone chooses the answer. The case's symbols may refuse
// a reply, but never choose among its guesses, so a list of guesses earns no more than one does.

/**
 * Finds a mark's content in the text from its opening up to the next opening: null if the mark is left open, and empty if
 * it marks nothing. `mayBeCut` says that the text runs to the end of a reply that did not finish.
 */
type ReadMark = (text: string, mayBeCut: boolean, question: Question) => string | null;

const MARKS: readonly (readonly [opening: RegExp, read: ReadMark])[] = [
  [/\\(?:boxed|fbox)(?: ?\{(?!\})|$)/, readBox],
  // This token is found by its end, as a pattern that began with all of it made the search five times slower.
  [/box\|>(?<=<\|begin_of_box\|>)/, (text) => upTo(/<\|end_of_box\|>/, text)],
  // Not where the reply only speaks of the tag, or repeats the prompt's "between <answer> and </answer>".
  [/<(?:final_)?answer>(?!`\s| tags?[ .,]|["'*]{0,2} and ["'*`]{0,2}<\/)/, readTag],
  [/["'](?:final[ _]?)?answer["']\s{0,8}:/, readJsonValue],
  [/final answer[*_]{0,2}(?: is)?[*_]{0,2} ?[:：]/, readLine],
  [/final answer is\b/, (...mark) => readLine(...mark, true)],
  // Only at the start of a line or a sentence, or after a special token: "let me check the answer: …" gives none.
  [/answer(?<=(?:^|\n|[.!?] |\|>)[ \t>#*_-]{0,12}(?:(?:so )?(?:the )?correct )?answer)[*_]{0,2} ?[:：]/, readLine],
  // The same in Chinese, where "so", and "final" or "correct", may come first.
  [/答案(?<=(?:^|[^\u4e00-\u9fff])(?:所以|因此)?(?:最终|最后|正确)?的?答案)[是为]?[*_]{0,2} ?[:：]/, readLine],
  // `#### 2. Check` is a heading.
  [/####(?<=(?:^|\n|\|>)[ \t]{0,3}####)(?!#| *\d+[.):] +\S)/, (...mark) => readLine(...mark, true)],
];
const ANY_OPENING = new RegExp(MARKS.map(([{ source }]) => `(${source})`).join('|'), 'gi');
/** Nearly every reply marks its answer this close to its end, so the search starts there. */
const USUAL_TAIL = 300;
/** Reading a flood of openings that mark nothing would take long, so only this many of each kind are kept. */
const KEPT_OF_A_KIND = 100;

/** The content of the last mark, without dressing. A mark is read only up to the next opening, so this is linear. */
export function lastMarked(reply: string, question: Question, wasCutShort: boolean): string | null {
  for (const from of [reply.length - USUAL_TAIL, 0]) {
    for (const { kind, start, end } of latestOpenings(reply, from)) {
      const [, read] = MARKS[kind];
      const content = read(reply.slice(start, end), wasCutShort && end === undefined, question);
      const bare = content && undress(content);
      if (bare !== '') return bare;
    }
  }
  return '';
}

type Opening = { readonly kind: number; readonly start: number; readonly end: number | undefined };

function latestOpenings(reply: string, from: number): Opening[] {
  const byKind = MARKS.map((): Opening[] => []);
  ANY_OPENING.lastIndex = from;
  for (let match = ANY_OPENING.exec(reply); match; ) {
    const [kind, start] = [match.indexOf(match[0], 1) - 1, ANY_OPENING.lastIndex];
    match = ANY_OPENING.exec(reply);
    if (byKind[kind].push({ kind, start, end: match?.index }) > KEPT_OF_A_KIND) byKind[kind].shift();
  }
  return ([] as Opening[]).concat(...byKind).sort((a, b) => b.start - a.start);
}

function upTo(closing: RegExp, text: string): string | null {
  const end = text.search(closing);
  return end < 0 ? null : text.slice(0, end);
}

function readBox(text: string): string | null {
  for (let at = 0, depth = 1; at < text.length; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return text.slice(0, at);
  }
  return null;
}

/** A stop sequence may have eaten the closing tag. */
function readTag(text: string, mayBeCut: boolean): string | null {
  return upTo(/<\/(?:final_)?answer/i, text) ?? (mayBeCut || undress(text) === '' ? null : text);
}

function readJsonValue(text: string, mayBeCut: boolean): string | null {
  const value = text.trimStart();
  const closing = { '"': /"/, "'": /'/, '[': /]/ }[value[0]];
  if (closing) return upTo(closing, value.slice(1))?.replaceAll('\\n', '\n').replaceAll('\\\\', '\\') ?? null;
  // A comma before a digit is a thousands separator, or a list: either way the value goes on.
  const bare = upTo(/[}\n]|,(?! ?\d)/, value) ?? (mayBeCut ? '' : value);
  return /^(?:null\s*)?$/.test(bare) ? null : bare;
}

/**
 * A line gives its first word, unless it goes on to an alternative, an operator or another candidate.
 * It `needsValue` first after an opening that prose also uses, as in "the final answer is above" and "#### Why".
 */
function readLine(text: string, mayBeCut: boolean, question: Question, needsValue = false): string | null {
  // The line may come after one that ends in a colon, and after the opening of a code fence.
  const line = /^\W*(?:.*:[\s*]*\n\W*)?(?:(?<=```)[a-z]+\s*\n(?!```))?.*/.exec(text)?.[0] ?? '';
  if (mayBeCut && line === text) return null;
  const bare = undress(line);
  if (isToken(bare) && !(needsValue && /^\p{L}/u.test(bare))) return bare;

  const [first = '', ...rest] = firstWords(line).filter((word) => !isPunctuation(word));
  const hasRival = rest.some((word) => word !== first && word !== question.text && isCandidate(question, word));
  if (!hasAnswerForm(question, first) && !isCandidate(question, first)) return hasRival && !needsValue ? line : '';
  return hasRival || isOperator(rest[0]) || isOr(rest[0]) ? line : first;
}
