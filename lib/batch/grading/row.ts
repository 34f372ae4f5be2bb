import type { Case } from '../../cases/case.js';
import { attempt, type Failure, failureOf, KmovesError } from '../../support/errors.js';
import { type FieldPaths, type Label, readLabel } from '../fields.js';
import type { BatchOptions } from '../options.js';
import { errorIn, type RawRow } from '../read/raw-row.js';
import { roundedCell } from './cells.js';
import { type Reply, replyOf } from './reply.js';
import { caseOf, findCase } from './row-case.js';
import { idOf, type RowFields, readFields } from './row-fields.js';

const NO_FIELDS: RowFields = { fields: {}, ignored: [], located: [] };

export type Row = ErrorRow | RowToCheck | { readonly kind: 'solve'; readonly head: RowHead; readonly case: Case };

export interface ErrorRow {
  readonly kind: 'error';
  readonly head: RowHead;
  readonly error: Failure;
  /** Left out if the row failed before its problem was known. */
  readonly problem?: string;
  /** Left out if it could not be read. */
  readonly case?: Case;
}

export interface RowToCheck {
  readonly kind: 'check';
  readonly head: RowHead;
  readonly case: Case;
  readonly reply: Reply;
}

/** What the summary counts of some rows, besides their verdicts. */
export type Notice = 'rowsInCell' | 'severalChoices' | 'undecodedOutput' | 'acceptedIfExtracted' | 'cutOff' | 'owed';

/** All that a row tells of whose it is. */
export interface Whose {
  /** As in its result line: its `model`, or else its `caseGroup`, with the part that `by` adds. */
  readonly group?: string;
  /** What its line names: its own group, or else the option `group`, or else its provider's model. */
  readonly model?: string;
  /** The group of the case that was joined to it, unless its line names another. */
  readonly caseGroup?: string;
  readonly provider?: string;
}

/** What names a row, and what the summary notes of it, whatever becomes of the row. */
export interface RowHead extends Whose, Pick<RowFields, 'ignored' | 'located'> {
  readonly id: string | number | null;
  readonly line: number;
  readonly notice?: Notice;
}

/** A row that fails keeps all that can be read of it, so that it is counted under its group, its part and its problem. */
export function understandRow(raw: RawRow, options: BatchOptions, paths: FieldPaths): Row {
  const read = attempt(() => readFields(raw, paths));
  if (read instanceof KmovesError) return errorRow(headOf(raw, NO_FIELDS, options).head, read);

  const { head, error = errorIn(raw) } = headOf(raw, read, options);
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

export function errorRow(head: RowHead, error: Failure, problem?: string, parsed?: Case): ErrorRow {
  return { kind: 'error', head, error: failureOf(error), problem, case: parsed };
}

/** An id or a group that cannot be used is left out of the head, and is the `error`. */
function headOf(raw: RawRow, read: RowFields, options: BatchOptions): { head: RowHead; error?: Failure } {
  const { fields, joined, provider, ignored, located } = read;
  const id = readLabel('id', idOf(read));
  const ofLine = fields.group ?? options.group ?? read.model;
  const given = readLabel('group', ofLine ?? joined?.group);
  const group = nameIn(given) ?? options.group;
  const head: RowHead = {
    id: id instanceof KmovesError ? null : id,
    line: raw.line,
    group,
    model: ofLine == null ? undefined : group,
    caseGroup: nameIn(readLabel('group', joined?.group)) === group ? group : undefined,
    provider: provider?.name,
    notice: noticeOn(raw, read),
    ignored,
    located,
  };
  if (id instanceof KmovesError) return { head, error: id };
  return { head, error: given instanceof KmovesError ? given : undefined };
}

function noticeOn(raw: RawRow, { provider }: RowFields): Notice | undefined {
  if (provider?.hasSeveralChoices) return 'severalChoices';
  if ('model' in raw) return 'owed';
  return 'notice' in raw ? raw.notice : undefined;
}

const nameIn = (group: Label | KmovesError): string | undefined =>
  group instanceof KmovesError || group === null || group === '' ? undefined : String(group);

/** The part of a group that a case is in, such as `model-a n=8`. */
function splitGroup(group: string | undefined, by: 'n' | 'k' | 'rule', { text, k, rule }: Case): string {
  const part = `${by}=${{ n: text.length, k, rule: rule ?? 'none' }[by]}`;
  return group === undefined ? part : `${group} ${part}`;
}
