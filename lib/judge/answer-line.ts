import { hasAnswerForm, isCandidate, type Question } from './candidates.js';
import { type Mark, markOf, NOTHING, UNFINISHED } from './mark-content.js';
import { firstWords, isOperator, isOr, isPunctuation } from './words.js';

// The marks that have no closing, such as "Final answer: 71".

export interface AnswerLine {
  /** What it gives, unless a box, tag or JSON value comes before it. */
  readonly mark: Mark;
  readonly text: string;
  /** It is a label, a colon and one token. */
  readonly isLabelledToken: boolean;
  /** Those that it puts forward. The input is one only if the line gives it. */
  readonly candidates: readonly string[];
}

/** `text` runs from the opening to the next one. `mayBeCut` says that it ends a reply that did not finish. */
export type ReadLine = (text: string, mayBeCut: boolean, question: Question) => AnswerLine;

const NO_LINE: AnswerLine = { mark: NOTHING, text: '', isLabelledToken: false, candidates: [] };
const CUT_LINE: AnswerLine = { ...NO_LINE, mark: UNFINISHED };

/** After a label and a colon, a candidate anywhere makes the line a mark. */
export function readLabelled(text: string, mayBeCut: boolean, question: Question): AnswerLine {
  const line = firstLine(text);
  if (mayBeCut && line === text) return CUT_LINE;
  const whole = markOf(line);
  if (whole.holds !== 'sentence') return { ...NO_LINE, mark: whole, isLabelledToken: true };

  const words = bareWords(line);
  if (isValue(question, words[0])) return fromFirstWord(line, words, question);
  return hasRival(words, question) ? lineOf(whole, line, words, question) : NO_LINE;
}

/** Prose has these openings too, as in "the final answer is above" and "#### Why", so the value must come first. */
export function readUnlabelled(text: string, mayBeCut: boolean, question: Question): AnswerLine {
  const line = firstLine(text);
  if (mayBeCut && line === text) return CUT_LINE;
  const whole = markOf(line);
  const words = bareWords(line);
  if (whole.holds === 'token' && !/^\p{L}/u.test(whole.text)) return lineOf(whole, line, words, question);
  if (!isValue(question, words[0])) return NO_LINE;

  // "The final answer is correct, as Y is worse" puts no answer forward, even where an answer has seven letters.
  const read = fromFirstWord(line, words, question);
  return isCandidate(question, words[0]) ? read : { ...read, candidates: [] };
}

/** A heading may open a whole section, so it is a label only if a value stands alone on the next line. */
export function readUnderHeading(text: string, mayBeCut: boolean, question: Question): AnswerLine {
  const line = firstLine(text);
  const whole = markOf(line);
  if ((mayBeCut && line === text) || !isValue(question, whole.text)) return NO_LINE;
  return lineOf(whole, line, bareWords(line), question);
}

/** It may come after a line that ends in a colon, and after the opening of a code fence. */
function firstLine(text: string): string {
  return /^\W*(?:.*:[\s*]*\n\W*)?(?:(?<=```)[a-z]+\s*\n(?!```))?.*/.exec(text)?.[0] ?? '';
}

/** A line gives its first word, unless it goes on to an alternative, an operator or another candidate. */
function fromFirstWord(line: string, words: readonly string[], question: Question): AnswerLine {
  const goesOn = hasRival(words, question) || isOperator(words[1]) || isOr(words[1]);
  return lineOf(markOf(goesOn ? line : words[0]), line, words, question);
}

function lineOf(mark: Mark, text: string, words: readonly string[], question: Question): AnswerLine {
  const candidates = words.filter((word) =>
    word === question.text ? word === mark.text : isCandidate(question, word),
  );
  return { mark, text, isLabelledToken: false, candidates };
}

function hasRival([first, ...rest]: readonly string[], question: Question): boolean {
  return rest.some((word) => word !== first && word !== question.text && isCandidate(question, word));
}

const isValue = (question: Question, word = ''): boolean =>
  hasAnswerForm(question, word) || isCandidate(question, word);
const bareWords = (line: string): string[] => firstWords(line).filter((word) => !isPunctuation(word));
