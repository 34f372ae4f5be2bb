import { type Case, checkDraft, type Draft, describeBadCharacter, endOfSymbols } from '../../../cases/case.js';
import { readCase } from '../../../cases/read.js';
import type { Problem } from '../../../problems/problem.js';
import { attempt, KmovesError } from '../../../support/errors.js';
import { looksLikeJson } from '../../../support/json.js';
import { quote } from '../../../support/wording.js';
import { describeParts, hasWrongLength, type Parts, partsIn } from './paste.js';

/** What the two fields hold, faults and all. */
export interface Typed {
  readonly problem: Problem;
  readonly text: string;
  readonly k: string;
  /** The text was pasted as a whole case, and was none. While it is being mended, it is read as a whole case. */
  readonly isPaste?: true;
  /** The rule that the judge uses. */
  readonly rule?: string;
}

export interface Reading {
  /** The fields as they were read. A mended paste is taken apart here, and not under the user's caret. */
  readonly fields: Pick<Typed, 'text' | 'k' | 'isPaste'>;
  /** How the paste in the first field was read. */
  readonly pasteNote?: string;
  /** The case under the problem's first rule, unless a field is at fault. */
  readonly parsed?: Case;
  readonly textError?: string;
  readonly kError?: string;
}

export function typedOf({ problem, text, k, rule }: Draft & { problem: Problem; rule?: unknown }): Typed {
  return { problem, text, k: String(k), rule: rule == null ? undefined : String(rule) };
}

function refusalOf(read: () => unknown): string | undefined {
  const result = attempt(read);
  return result instanceof KmovesError ? `${result.message}.` : undefined;
}

export function readTyped({ problem, ...fields }: Typed): Reading {
  const parts = fields.isPaste && partsIn(fields.text, problem);
  if (!parts || parts.problem !== problem) return readFields(problem, fields);
  const pasteNote = describeParts(parts);
  if (hasWrongLength(parts)) return { fields: { ...fields, k: parts.k }, pasteNote, textError: lengthFaultIn(parts) };
  return { ...readFields(problem, { text: parts.text, k: parts.k, isPaste: undefined }), pasteNote };
}

function lengthFaultIn({ problem, text, n }: Parts): string {
  const fault = refusalOf(() => checkDraft({ ...problem, field: quote(text) }, null, { text, n, k: 0 }));
  return `This is not a case: ${fault} Edit it to go on.`;
}

function readFields(problem: Problem, fields: Reading['fields']): Reading {
  const text = fields.text.trim();
  const k = /^\d{1,3}([, _\u00a0\u202f]\d{3})+$/.test(fields.k.trim()) ? fields.k.replace(/\D/g, '') : fields.k.trim();
  const textError = faultIn(problem, text);
  const kError = k
    ? refusalOf(() => checkDraft(problem, null, { ...problem.samples[0], k }))
    : 'Type the number of moves.';
  if (textError || kError) return { fields, textError, kError };
  return { fields, parsed: checkDraft(problem, problem.rules[0], { text, k }) };
}

function faultIn(problem: Problem, text: string): string | undefined {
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
  const length = refusalOf(() => checkDraft({ ...problem, field: 'it' }, null, { text, k: 0 }));
  return length && `This is not a case: ${length} Edit it to go on.`;
}
