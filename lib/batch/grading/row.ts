import type { Case } from '../../cases/case.js';
import { attempt, type Failure, failureOf, invalid, KmovesError } from '../../support/errors.js';
import { MAX_NAME_BYTES } from '../../support/limits.js';
import { MAY_BE_ROUNDED } from '../../support/schema.js';
import { exceedsBytes, UNDECODED } from '../../support/strings.js';
import { quote } from '../../support/wording.js';
import type { FieldPaths } from '../fields.js';
import type { BatchOptions } from '../options.js';
import { errorIn, type RawRow } from '../read/raw-row.js';
import { roundedCell } from './cells.js';
import { type Reply, replyOf } from './reply.js';
import { caseOf, findCase } from './row-case.js';
import { idOf, type RowFields, readFields } from './row-fields.js';

export const SAVE_AS_UTF8 =
  'save the file as UTF-8 ("CSV UTF-8" in Excel), and over HTTP send it as application/octet-stream';

export type Row = ErrorRow | RowToSolve | RowToCheck;

export interface ErrorRow {
  readonly kind: 'error';
  readonly head: RowHead;
  readonly error: Failure;
  /** Left out if the row failed before its problem was known. */
  readonly problem?: string;
  /** Left out if it could not be read. */
  readonly case?: Case;
}

interface RowToSolve {
  readonly kind: 'solve';
  readonly head: RowHead;
  readonly case: Case;
}

export interface RowToCheck {
  readonly kind: 'check';
  readonly head: RowHead;
  readonly case: Case;
  readonly reply: Reply;
}

/** What the summary counts of some rows, besides their verdicts. */
export type Notice = 'rowsInCell' | 'severalChoices' | 'undecodedOutput' | 'acceptedIfExtracted' | 'cutOff';

/** What names a row, and what the summary notes of it, whatever becomes of the row. */
export interface RowHead extends Pick<RowFields, 'ignored' | 'located'> {
  readonly id: string | number | null;
  readonly line: number;
  /** With the part that `by` adds. */
  readonly group?: string;
  /** The row's own group. */
  readonly model?: string;
  /** Its line gives that group, rather than the case that was joined to it. */
  readonly namesGroup?: boolean;
  /** The case that was joined to it gives that group, whether its line does or not. */
  readonly hasCasesGroup?: boolean;
  readonly notice?: Notice;
}

/** A row that fails keeps all that can be read of it, so that it is counted under its group, its part and its problem. */
export function understandRow(raw: RawRow, options: BatchOptions, paths: FieldPaths): Row {
  const read = attempt(() => readFields(raw, paths));
  if (read instanceof KmovesError) return errorRow({ id: null, line: raw.line, ignored: [], located: [] }, read);

  const { head, error = errorIn(raw) } = headOf(raw, read);
  const found = attempt(() => findCase(read, head.id, options));
  if (found instanceof KmovesError) return errorRow(head, error ?? found);

  const problem = found.problem.name;
  const fault = error ?? ('cells' in raw ? roundedCell(found.fields) : undefined);
  const parsed = attempt(() => caseOf(found, options));
  if (parsed instanceof KmovesError) return errorRow(head, fault ?? parsed, problem);

  const named = options.by ? { ...head, group: splitGroup(head.group, options.by, parsed) } : head;
  if (fault) return errorRow(named, fault, problem, parsed);
  const reply = attempt(() => replyOf(raw, read, found.isTask, options));
  if (reply instanceof KmovesError) return errorRow(named, reply, problem, parsed);
  return reply ? { kind: 'check', head: named, case: parsed, reply } : { kind: 'solve', head: named, case: parsed };
}

/** Whether the row came back from its request as an error that names no model. It may still have its case's group. */
export function lacksModel(row: Row): boolean {
  return !row.head.namesGroup && row.kind === 'check' && 'isError' in row.reply;
}

export function errorRow(head: RowHead, error: Failure, problem?: string, parsed?: Case): ErrorRow {
  return { kind: 'error', head, error: failureOf(error), problem, case: parsed };
}

/** An id or a group that cannot be used is left out of the head, and is the `error`. */
function headOf(raw: RawRow, read: RowFields): { head: RowHead; error?: Failure } {
  const { fields, joined, ignored, located } = read;
  const id = label('id', idOf(read));
  const group = label('group', fields.group ?? joined?.group);
  const model = group instanceof KmovesError || group === null || group === '' ? undefined : String(group);
  const head = {
    id: id instanceof KmovesError ? null : id,
    line: raw.line,
    group: model,
    model,
    namesGroup: model !== undefined && fields.group != null,
    hasCasesGroup: joined?.group != null && String(joined.group) === model,
    notice: noticeOn(raw, read),
    ignored,
    located,
  };
  if (id instanceof KmovesError) return { head, error: id };
  return { head, error: group instanceof KmovesError ? group : undefined };
}

function noticeOn(raw: RawRow, { provider }: RowFields): Notice | undefined {
  if (provider?.hasSeveralChoices) return 'severalChoices';
  return 'notice' in raw ? raw.notice : undefined;
}

function label(name: string, value: unknown): string | number | null | KmovesError {
  if (value == null) return null;
  if (typeof value === 'number')
    return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : invalid(`${name} ${MAY_BE_ROUNDED}`);
  if (typeof value !== 'string') return invalid(`${name} must be a string or a number, but is ${quote(value)}`);
  if (value.includes(UNDECODED)) {
    // Two names that differ only in such bytes would become one.
    return invalid(`${name} has bytes that could not be decoded: ${quote(value)}; ${SAVE_AS_UTF8}`);
  }
  return exceedsBytes(value, MAX_NAME_BYTES)
    ? invalid(`${name} is over ${MAX_NAME_BYTES} bytes: ${quote(value)}`)
    : value;
}

/** The part of a group that a case is in, such as `model-a n=8`. */
function splitGroup(group: string | undefined, by: 'n' | 'k' | 'rule', { text, k, rule }: Case): string {
  const part = `${by}=${{ n: text.length, k, rule: rule ?? 'none' }[by]}`;
  return group === undefined ? part : `${group} ${part}`;
}
