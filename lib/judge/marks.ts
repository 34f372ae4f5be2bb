import { assertedIn, isCandidate, type Question } from './conclusion.js';
import { isToken, undress } from './dressing.js';

// The ways in which a reply says "this is my answer".

/**
 * Finds a mark's content in the text from its opening up to the next opening: null if the mark is left open, and empty if
 * it marks nothing. `mayBeCut` says that the text runs to the end of a reply that did not finish.
 */
type ReadMark = (text: string, mayBeCut: boolean, question: Question) => string | null;

const MARKS: readonly (readonly [opening: RegExp, read: ReadMark])[] = [
  [/\\(?:boxed|fbox)(?: ?\{|$)/, readBox],
  // This token is found by its end, as a pattern that began with all of it made the search five times slower.
  [/box\|>(?<=<\|begin_of_box\|>)/, (text) => upTo(/<\|end_of_box\|>/, text)],
  // Not where the reply only speaks of the tag, or repeats the prompt's "between <answer> and </answer>".
  [/<(?:final_)?answer>(?!`\s| tags?[ .,]|["'*]{0,2} and ["'*`]{0,2}<\/)/, readTag],
  [/["'](?:final[ _]?)?answer["']\s{0,8}:/, readJsonValue],
  [/final answer[*_]{0,2}(?: is)?[*_]{0,2} ?[:：]/, readLine],
  [/final answer is\b/, readLineOfValue],
  // Only at the start of a line or a sentence, or after a special token: "let me check the answer: …" gives none.
  [/answer(?<=(?:^|\n|[.!?] |\|>)[ \t>#*_-]{0,12}(?:(?:so )?(?:the )?correct )?answer)[*_]{0,2} ?[:：]/, readLine],
  // The same in Chinese, where "so", and "final" or "correct", may come first.
  [/答案(?<=(?:^|[^\u4e00-\u9fff])(?:所以|因此)?(?:最终|最后|正确)?的?答案)[是为]?[*_]{0,2} ?[:：]/, readLine],
  // `#### 2. Check` and `#### 步骤：` are headings.
  [/####(?<=(?:^|\n|\|>)[ \t]{0,3}####)(?!#| *\d+[.):] +\S|.{0,99}[:：]\s*\n)/, readLineOfValue],
];
const ANY_OPENING = new RegExp(MARKS.map(([{ source }]) => `(${source})`).join('|'), 'gi');
/** Nearly every reply marks its answer this close to its end, so the search starts there. */
const USUAL_TAIL = 300;

/** The answer in the last mark that is not empty. A mark is read only up to the next, so this is linear. */
export function lastMarked(reply: string, question: Question, wasCutShort: boolean): string | null {
  let end = reply.length;
  for (const from of [end - USUAL_TAIL, 0]) {
    const openings: RegExpExecArray[] = [];
    ANY_OPENING.lastIndex = from;
    for (let match = ANY_OPENING.exec(reply); match; match = ANY_OPENING.exec(reply)) openings.push(match);
    for (const match of openings.filter(({ index }) => index < end).reverse()) {
      const [, read] = MARKS[match.indexOf(match[0], 1) - 1];
      const text = reply.slice(match.index + match[0].length, end);
      const content = read(text, wasCutShort && end === reply.length, question);
      const answer = content && answerIn(content, question);
      if (answer !== '') return answer;
      end = match.index;
    }
  }
  return '';
}

/** A mark's content is a conclusion of its own. If it asserts no one value, it is judged as it stands. */
function answerIn(content: string, question: Question): string {
  const whole = undress(content);
  return isToken(whole) ? whole : (assertedIn(`answer: ${content}`, question) ?? whole);
}

function upTo(closing: RegExp, text: string): string | null {
  const end = text.search(closing);
  return end < 0 ? null : text.slice(0, end);
}

function readBox(text: string): string | null {
  let depth = 1;
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth === 0) return text.slice(0, index);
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

/** The line may come after one that ends in a colon, and after the opening of a code fence. */
function readLine(text: string, mayBeCut: boolean): string | null {
  const line = /^\W*(?:.*:[\s*]*\n\W*)?(?:(?<=```)[a-z]+\s*\n(?!```))?.*/.exec(text)?.[0] ?? '';
  return mayBeCut && line === text ? null : line;
}

/** For an opening that prose also uses in other ways, as in "the final answer is above" and "#### Why this works". */
function readLineOfValue(text: string, mayBeCut: boolean, question: Question): string | null {
  const line = readLine(text, mayBeCut);
  const first = line && undress(undress(line).split(/\s/, 1)[0]);
  if (!first || isCandidate(question, first)) return first && line;
  return !/^[A-Z]/.test(first) && assertedIn(`answer: ${line}`, question) === first ? line : '';
}
