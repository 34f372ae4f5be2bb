import { type Case, checkDraft, type Draft, describeBadCharacter, endOfSymbols } from '../../../cases/case.js';
import { splitContestText } from '../../../cases/contest-text.js';
import { readCase } from '../../../cases/read.js';
import type { Problem } from '../../../problems/problem.js';
import { PROBLEMS } from '../../../problems/registry.js';
import { attempt, KmovesError } from '../../../support/errors.js';
import { isRecord, looksLikeJson, parseJson } from '../../../support/json.js';

/** What the two fields hold, faults and all. */
export interface Typed {
  readonly problem: Problem;
  readonly text: string;
  readonly k: string;
  /** The length that a pasted case gave for its text. */
  readonly n?: string;
  /** The rule that the judge uses. */
  readonly rule?: string;
}

/** The case under the problem's first rule, or a message for each field that is at fault. */
export type Reading = { readonly parsed?: Case; readonly textError?: string; readonly kError?: string };

export function typedOf({ problem, text, k, n, rule }: Draft & { problem: Problem; rule?: unknown }): Typed {
  return { problem, text, k: String(k), n: n?.toString(), rule: rule == null ? undefined : String(rule) };
}

function refusalOf(read: () => unknown): string | undefined {
  const result = attempt(read);
  return result instanceof KmovesError ? `${result.message}.` : undefined;
}

export function readTyped({ problem, n, ...typed }: Typed): Reading {
  const text = typed.text.trim();
  const k = /^\d{1,3}([, _\u00a0\u202f]\d{3})+$/.test(typed.k.trim()) ? typed.k.replace(/\D/g, '') : typed.k.trim();
  const textError = faultIn(problem, text, n);
  const kError = k
    ? refusalOf(() => checkDraft(problem, null, { ...problem.samples[0], k }))
    : 'Type the number of moves.';
  return textError || kError ? { textError, kError } : { parsed: checkDraft(problem, problem.rules[0], { text, k }) };
}

function faultIn(problem: Problem, text: string, n: string | undefined): string | undefined {
  if (text === '') return `Type some ${problem.label.toLowerCase()}, or paste a test file.`;
  const asWhole =
    (looksLikeJson(text) || text.includes('\n') || text.split(/\s+/, 4).length > 3) &&
    refusalOf(() => readCase(problem, text));
  if (asWhole) return `This is not ${looksLikeJson(text) ? 'the JSON of ' : ''}a case: ${asWhole}`;
  const end = endOfSymbols(problem.alphabet, text);
  const hint = /\s[-+]?\d|\d\s/.test(text)
    ? ` Only the ${problem.label.toLowerCase()} go here: k goes in the Moves field, and n is not needed.`
    : '';
  if (end < text.length) return `There is ${describeBadCharacter(problem.alphabet, text, end, end + 1)}.${hint}`;
  const length = refusalOf(() => checkDraft({ ...problem, field: 'it' }, null, { text, n, k: 0 }));
  return length && `This is not a case: ${length} Edit it to go on.`;
}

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

/** The fields for pasted JSON or contest text, which may be faulty or of another problem. One word is not a whole case. */
export function wholeCaseIn(pasted: string, shown: Problem, presentK = ''): Typed | undefined {
  const isJson = looksLikeJson(pasted);
  // No one writes k with a leading zero, so "5 08" is a slip of the space bar.
  if (!isJson && /^\S*( 0\d+)?$/.test(pasted.trim())) return undefined;
  const json = isJson && attempt(() => parseJson(pasted));
  const { input = isJson ? '' : pasted, rule, ...fields } = isRecord(json) ? json : {};
  const named = PROBLEMS.find(({ field }) => typeof fields[field] === 'string' || Number.isSafeInteger(fields[field]));
  const draft = named
    ? ({ k: fields.k ?? '', n: fields.n, text: String(fields[named.field]) } as Draft)
    : draftIn(String(input));
  if (draft) return typedOf({ ...draft, problem: named ?? problemOf(draft.text, shown), rule });
  return { problem: isJson ? shown : problemOf(pasted, shown), text: pasted.trim(), k: presentK };
}
