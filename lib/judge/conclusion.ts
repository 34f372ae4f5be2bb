import { type Case, endOfSymbols } from '../cases/case.js';
import { CHINESE_WORDS, cueOf, doubtIn, FIRMNESS, firmnessOf } from './cues.js';
import { endWithoutDressing, undress } from './dressing.js';

/** All that extraction knows of a case. Without k, it cannot favour the right answer. */
export type Question = Pick<Case, 'problem' | 'text'>;

type Word = { readonly value: string; readonly cue: string };
/** `age` is the number of sentences after the value's own. */
type Mention = { readonly value: string; readonly firmness: number; readonly age: number };
/** For each firmness, the greatest age at which it still concludes the reply. */
const MAX_AGE = [1, 1, 1, 3, 12];
/** Each value is read with all the words after it, so the work must have a bound. */
const MAX_VALUES = 16;

/** The one value that the conclusion of `text` asserts. Undefined if there is doubt. O(length). */
export function assertedIn(text: string, question: Question): string | undefined {
  const mentions = standingMentions(text, question);
  const [best] = mentions.toSorted((a, b) => b.firmness - a.firmness);
  const isRival = ({ value, firmness, age }: Mention): boolean => {
    // Working goes from one "is" or "we get" to the next, so there a later sentence replaces an earlier one.
    const isReplaced = age > best.age && (firmness === FIRMNESS.linked || firmness === FIRMNESS.concluded);
    return value !== best.value && !isReplaced && firmness >= best.firmness - (age < best.age ? 1 : 0);
  };
  return mentions.some(isRival) ? undefined : best?.value;
}

export function isCandidate({ problem, text }: Question, word: string): boolean {
  const hasSymbols = word.length >= text.length && endOfSymbols(problem.alphabet, word) === word.length;
  return hasSymbols && problem.isCandidate(text, word);
}

/** The values in the conclusion that the words around them leave standing, the last first. */
function standingMentions(text: string, question: Question): Mention[] {
  const mentions: Mention[] = [];
  const denied = new Set<string>();
  let words: Word[] = [];
  let [age, valuesRead] = [0, 0];
  for (const sentence of lastSentences(text)) {
    const own = sentence.map((value) => ({ value, cue: isCandidate(question, value) ? '#' : cueOf(value) }));
    words = own.concat({ value: '', cue: '¶' }, words);
    for (let i = own.length - 1; i >= 0; i--) {
      const { value, cue } = words[i];
      const needed = firmnessNeeded(question, own, i, mentions.length > 0);
      if (needed === undefined) continue;
      if (++valuesRead > MAX_VALUES) return mentions;
      // A later copy of the value reads as "it", so what is said of that copy is said of this one.
      const cues = words.map((word, at) => (at === i ? '@' : at > i && word.value === value ? 'IT' : word.cue));
      const around = ` ${cues.join(' ')}`;
      const firmness = firmnessOf(around);
      if (firmness < needed || age > MAX_AGE[firmness]) continue;

      const doubt = doubtIn(around);
      if (doubt === 'hedged') return mentions; // Nothing that came before a hedge still stands.
      // The next value of a list was read first, and looked as if it stood alone.
      if (doubt === 'listed' && mentions.at(-1)?.value === words[cues.indexOf('#', i)].value) mentions.pop();
      if (doubt === 'listed' || doubt === 'denied') denied.add(value);
      if (doubt || denied.has(value)) continue;
      mentions.push({ value, firmness, age });
      if (cue !== '#' && firmness === FIRMNESS.answer) return mentions; // A stated answer ends the search.
    }
    if (++age > MAX_AGE[mentions.length > 0 ? FIRMNESS.mentioned : FIRMNESS.answer]) break;
  }
  return mentions;
}

/** How plainly the word at `i` of a sentence must be asserted to count. Undefined if it cannot count. */
function firmnessNeeded({ problem, text }: Question, words: Word[], i: number, hasRival: boolean): number | undefined {
  const { value, cue } = words[i];
  if (cue === '#') return value === text && words.length > 1 ? FIRMNESS.concluded : FIRMNESS.mentioned;
  // A word that is no candidate must end its clause. After a mere "it is", it must also be a number or a misspelling.
  if (hasRival && !words.some((word) => word.cue === 'ANSWER')) return undefined;
  if (!/^(?:[a-z]+|NUMBER) (?:[,;()]|with|after)$/.test(`${cue} ${words[i + 1]?.cue ?? ';'}`)) return undefined;
  const symbols = [...problem.alphabet.symbols].filter((symbol) => value.includes(symbol));
  const isMisspelt = Math.abs(value.length - text.length) < 3 && symbols.every((symbol) => text.includes(symbol));
  if (symbols.length === 0) return undefined;
  return !hasRival && (cue === 'NUMBER' || isMisspelt) ? FIRMNESS.concluded : FIRMNESS.answer;
}

/** The number of a list's item ends no sentence, and a line that ends in "is", "or" or a colon goes on in the next. */
const END_OF_SENTENCE =
  /(?<!(?:^|\n) {0,8}\d{1,3})[.!][*_"')]{0,3}\s|[。！]|(?<=[?？])|\n(?<!(?:[:：,=]|\b(?:is|be|or|not))[\s*$`\\[]{1,16})/;
/** The sentence that ends at `lastIndex`. It is a lookbehind, as only that reads a text backwards. */
const SENTENCE = new RegExp(`(?<=(^|${END_OF_SENTENCE.source})(.+?))`, 'sy');
const LIST_MARKER = /^[ \t]{0,16}(?:\d{1,3}[.)]|[-*•>]|#{1,6}) /gm;
/** The commas and narrow spaces that group a number's digits do not break it. */
const SPACE = /(?!(?<=\d)[\u00a0\u2009\u202f]\d{3})\s+/;
const SIGN = /(?<!\\)(?:,(?![\d}]|\\!)|(?<![!<>])=|->|(?<!\w)\(|[;:?→—–)（），：；？\u3001-\u9fff])/;
const BREAK = new RegExp(`${SPACE.source}|(${CHINESE_WORDS.join('|')}|${SIGN.source})`);

/** The words of each sentence, from the last sentence back. It stops at 1,000 words and gaps, which bounds the work. */
function* lastSentences(text: string): Generator<string[]> {
  for (let end = endWithoutDressing(text), room = 1000; end > 0; ) {
    SENTENCE.lastIndex = end;
    const [, before, sentence] = SENTENCE.exec(text) as RegExpExecArray;
    end -= before.length + sentence.length;
    const pieces = sentence.replace(LIST_MARKER, '').split(BREAK, room);
    room -= pieces.length;
    if (room === 0) return;
    const words = pieces.map((word = '') => (/^(?:[a-z\d]*|[,;:()*，])$/i.test(word) ? word : undress(word)));
    if (/[\w\u4e00-\u9fff]|--/.test(sentence)) yield words.filter(Boolean);
  }
}
