import type { Draft } from '../../../cases/case.js';
import { splitContestText } from '../../../cases/contest-text.js';
import type { Problem } from '../../../problems/problem.js';
import { PROBLEMS } from '../../../problems/registry.js';
import { attempt, KmovesError } from '../../../support/errors.js';
import { isRecord, looksLikeJson, parseJson } from '../../../support/json.js';
import { quote } from '../../../support/wording.js';
import type { Typed } from './fields.js';

/** What a whole case was read as, faults and all. `n` is the length that it gives for its text. */
export type Parts = Omit<Typed, 'isPaste'> & { readonly n?: string };

export const isPair = (text: string): boolean => /^\s*\d+\s+\d+\s*$/.test(text);

/** No one writes k with a leading zero, so "5 08" is a slip of the space bar. */
const isOneWord = (text: string): boolean => !looksLikeJson(text) && /^\S*( 0\d+)?$/.test(text.trim());

/** Then the text may have been misread, as when a test without n is followed by its answer. */
export const hasWrongLength = ({ n, text }: Parts): boolean =>
  n !== undefined && !(/^\d+$/.test(n) && Number(n) === text.length);

/** Contest text in the layout of any problem and rule, if it has a number where that layout has its first one. */
function draftIn(input: string): Draft | undefined {
  return PROBLEMS.flatMap((problem) =>
    problem.rules.map((rule) => attempt(() => splitContestText(problem, rule, input))),
  )
    .flatMap((draft) => (draft instanceof KmovesError ? [] : draft))
    .find(({ n, k }) => /^[-+]?\d/.test(String(n ?? k)));
}

/** The problem whose alphabet has most of the text, in either case. */
function problemOf(text: string, shown: Problem): Problem {
  const countIn = ({ alphabet }: Problem) =>
    [...text.toLowerCase()].filter((each) => alphabet.symbols.includes(each)).length;
  return PROBLEMS.reduce((best, each) => (countIn(each) > countIn(best) ? each : best), shown);
}

/** The parts of JSON or contest text, which may be of another problem. */
export function partsIn(pasted: string, shown: Problem): Parts | undefined {
  if (isOneWord(pasted)) return undefined;
  const isJson = looksLikeJson(pasted);
  const json = isJson && attempt(() => parseJson(pasted));
  const { input = isJson ? '' : pasted, rule, ...fields } = isRecord(json) ? json : {};
  const named = PROBLEMS.find(({ field }) => typeof fields[field] === 'string' || Number.isSafeInteger(fields[field]));
  const draft = named
    ? ({ k: fields.k ?? '', n: fields.n, text: String(fields[named.field]) } as Draft)
    : draftIn(String(input));
  if (!draft) return undefined;
  const problem = named ?? problemOf(draft.text, shown);
  return { problem, text: draft.text.trim(), k: String(draft.k), n: draft.n?.toString(), rule: rule?.toString() };
}

/** The fields for a paste, unless it is one word. If they would lose some of it, the first field holds all of it. */
export function wholeCaseIn(pasted: string, shown: Problem, presentK = ''): Typed | undefined {
  if (isOneWord(pasted)) return undefined;
  const kept = { text: pasted.trim(), isPaste: true } as const;
  const parts = partsIn(pasted, shown);
  if (!parts) return { ...kept, problem: looksLikeJson(pasted) ? shown : problemOf(pasted, shown), k: presentK };
  const { n: _, ...fields } = parts;
  return hasWrongLength(parts) ? { ...fields, ...kept } : { ...fields, isPaste: undefined };
}

/** The k of a text that is a sound case, with its n or as JSON. */
function soundKIn(text: string, parts: Parts | undefined): string | undefined {
  // A number that was pasted in groups passes through such forms while it is closed up.
  return parts && isWhole(parts, text) && !hasWrongLength(parts) && !/^[\d ]*$/.test(text) ? parts.k : undefined;
}

/** Two tokens are also what is left of any problem's test while it is being edited. */
const isWhole = ({ n }: Parts, text: string): boolean => n !== undefined || looksLikeJson(text);

/** Contest text without the last digit of its k, which follows its n. */
function withoutLastDigit(text: string, k: string): string {
  const end = text.indexOf(k, text.search(/\s/)) + k.length;
  return text.slice(0, end - 1) + text.slice(end);
}

/** What an edit of the first field changes. A paste that is mended brings its problem, its k and its rule. */
export function withText(typed: Typed, text: string): Partial<Typed> {
  const { problem, rule, isPaste } = typed;
  if (!isPaste) return { text, isPaste: undefined };
  const parts = partsIn(text, problem);
  const kBefore = soundKIn(typed.text, partsIn(typed.text, problem));
  // A line that is deleted key by key passes from k = 10 through k = 1, which no one meant.
  const isErasing = kBefore !== undefined && text === withoutLastDigit(typed.text, kBefore);
  const k = isErasing ? typed.k : (soundKIn(text, parts) ?? kBefore ?? typed.k);
  if (!(looksLikeJson(text) || /\s/.test(text))) return { text, k, isPaste: undefined };
  return parts && isWhole(parts, text) ? { text, k, problem: parts.problem, rule: parts.rule ?? rule } : { text, k };
}

export function describeParts({ problem, text, k, n }: Parts): string {
  const brief = (number: string) => (/^\d{1,10}$/.test(number) ? number : quote(number));
  const string = `the ${problem.label.toLowerCase()} ${quote(text)}`;
  if (n === undefined) return `The paste was read as ${string}, and k = ${brief(k)}.`;
  return `The paste was read as n = ${brief(n)}, k = ${brief(k)} and ${string}.`;
}
