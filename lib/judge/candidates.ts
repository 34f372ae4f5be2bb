import { type Case, endOfSymbols } from '../cases/case.js';

/** All that extraction knows of a case. Without k, it cannot favour the right answer. */
export type Question = Pick<Case, 'problem' | 'text'>;

/** Whether a word has an answer's alphabet and length. That does not depend on which symbols the case has. */
export function hasAnswerForm({ problem, text }: Question, word: string): boolean {
  const hasLength = problem.canGrow ? word.length >= text.length : word.length === text.length;
  return hasLength && endOfSymbols(problem.alphabet, word) === word.length;
}

/** One symbol in five may be miscopied. */
const allowedSlips = ({ text }: Question): number => Math.floor(text.length / 5);
export const shortestCandidate = (question: Question): number => question.text.length - allowedSlips(question);

/** Whether a word could be an answer to the case, but for a few miscopied symbols. */
export function isCandidate(question: Question, word: string): boolean {
  const { problem, text } = question;
  if (word.length < shortestCandidate(question) || endOfSymbols(problem.alphabet, word) < word.length) return false;
  return problem.slips(text, word) <= allowedSlips(question);
}
