import { isCandidate, isLink, isOperator, isOr, isPunctuation, lastWords, type Question } from './words.js';

// The answer in prose that marks none. docs/cases.md gives this rule, step by step.

/** Chinese words are found inside a longer one, as Chinese has no spaces. */
function anyOf(english: string, chinese: string): RegExp {
  return new RegExp(`^(?:${english.replace(/\s+/g, '|')})$|${chinese.replaceAll(' ', '|')}`, 'i');
}

/** Near a candidate, these say that its clause does not assert it. */
const DOUBT = anyOf(
  `no not cannot \\w+n['’]t never false wrong invalid impossible too
  or if unless suppose would could might maybe perhaps tried than because since`,
  '不 无法 或 如果 假设 可能 吗',
);
/** Anywhere after a candidate, these take it back. */
const RETRACTION = anyOf('wait actually oops wrong incorrect mistake', '等等 不对 错');

const SENTENCES_READ = 4;
/** How many words away a doubt is still near. */
const NEAR = 6;

type Words = readonly string[];

/** The one candidate that the end of a reply asserts. */
export function concludedIn(reply: string, question: Question): string | undefined {
  const sentences = sentencesOf(lastWords(reply)).slice(-SENTENCES_READ);
  const withCandidates = sentences.filter((words) => candidatesIn(words, question).length > 0);
  const conclusion = withCandidates.findLast(statesAnswer) ?? withCandidates.at(-1);
  return conclusion && assertedIn(conclusion, sentences.slice(sentences.indexOf(conclusion) + 1).flat(), question);
}

function assertedIn(sentence: Words, following: Words, question: Question): string | undefined {
  const standing = candidatesIn(sentence, question).filter(
    (at) => !isDoubted(sentence, at) && !isInExpression(sentence, at),
  );
  const left = preferred(sentence, standing);
  if (new Set(left.map((at) => sentence[at])).size !== 1) return undefined;
  const isTakenBack = [...sentence.slice(left[0]), ...following].some((word) => RETRACTION.test(word));
  return isTakenBack ? undefined : sentence[left[0]];
}

/** A line that ends in "is", a colon, a comma or a doubt goes on in the next. */
function sentencesOf(words: Words): Words[] {
  const sentences: string[][] = [[]];
  for (const word of words) {
    const sentence = sentences[sentences.length - 1];
    const last = sentence.at(-1) ?? '';
    if (word === '\n' && (isLink(last) || /^[:：,]$/.test(last) || DOUBT.test(last))) continue;
    if (!/^[\n.!。！]$/.test(word)) sentence.push(word);
    if (/^[\n.!?。！？]$/.test(word)) sentences.push([]);
  }
  return sentences.filter((sentence) => sentence.length > 0);
}

/** Whether the word at `at` is the "is" of "the answer is" or "the best one is". */
function endsStatement(words: Words, at: number): boolean {
  const subject = words.slice(Math.max(0, at - 3), at);
  return isLink(words[at]) && subject.some((word) => /^(?:answer|best|final|smallest|largest)$|答案/i.test(word));
}

const statesAnswer = (words: Words): boolean => words.some((_, at) => endsStatement(words, at));

/** The places of a sentence's candidates. Replies repeat the input, so it counts only alone or as the stated answer. */
function candidatesIn(words: Words, question: Question): number[] {
  const counts = (word: string, at: number): boolean =>
    word === question.text ? words.length === 1 || endsStatement(words, at - 1) : isCandidate(question, word);
  return [...words.keys()].filter((at) => counts(words[at], at));
}

/** In "X, or Y", the comma does not part X from the doubt. */
function startsClause(word: string, at: number, words: Words): boolean {
  return (isPunctuation(word) && !isOr(words[at + 1])) || /^(?:and|but|so|with|than|because|since)$/i.test(word);
}

function isDoubted(words: Words, at: number): boolean {
  const before = words.slice(Math.max(0, at - NEAR), at);
  const after = words.slice(at + 1, at + 1 + NEAR);
  const start = Math.max(0, before.findLastIndex(startsClause));
  const end = after.findIndex(startsClause);
  return [...before.slice(start), ...(end < 0 ? after : after.slice(0, end))].some((word) => DOUBT.test(word));
}

const isInExpression = (words: Words, at: number): boolean => isOperator(words[at - 1]) || isOperator(words[at + 1]);

/** The place right after the last "is" or "=" outside brackets, with the rest of its list. Else all the places. */
function preferred(words: Words, places: number[]): number[] {
  const isInBrackets = (at: number): boolean => words.lastIndexOf('(', at) > words.lastIndexOf(')', at);
  const start = places.findLast((at) => isLink(words[at - 1]) && !isInBrackets(at));
  if (start === undefined) return places;
  let end = start;
  while (places.includes(end) || isPunctuation(words[end]) || words[end] === 'and') end++;
  return places.filter((at) => at >= start && at < end);
}
