import { isUnanswered, VERDICTS, type Verdict, type VerdictName } from '../../judge/verdict.js';
import { fileHasOver } from '../../support/errors.js';
import { MAX_GROUPS, MAX_IGNORED_FIELDS, MAX_NAME_BYTES } from '../../support/limits.js';
import { detached } from '../../support/strings.js';
import { enter, type Ledger, ledgerKey, mergeLedger } from './ledger.js';
import type { Notice, Row, Whose } from './row.js';

interface RowCounts {
  total: number;
  solved: number;
  errors: number;
  verdicts: Record<VerdictName, number>;
  unanswered: number;
  failedRequests: number;
  matchesRules: Record<string, number>;
}

/** What the rows of a subtotal have in common. */
interface Heading extends Whose {
  readonly problem?: string;
  /** A row to solve counts as a reply. */
  readonly kind: 'reply' | 'requestError' | 'noLine' | 'ungraded';
  /** They belong to no task, even if they have an id. */
  readonly isStray: boolean;
}

/** Each figure of a summary adds up some of these. */
export type Subtotal = Heading & RowCounts & Ledger;

/** What went wrong with a row, or with its request. */
export interface Cause {
  readonly line: number;
  readonly message: string;
}

/** All that was counted, as plain data. A chunk stores this, and `summarize` derives the summary from it. */
export interface Totals {
  subtotals: Subtotal[];
  ignoredFields: string[];
  locatedFields: string[];
  firstError: Cause | null;
  firstFailure: Cause | null;
  notices: [name: Notice, { rows: number; firstLine: number }][];
}

/** Counts rows. Merging the totals of a file's parts, in order, gives the totals of the whole. */
export class Tally {
  private readonly byGroup = new Map<string | undefined, Subtotal[]>([[undefined, []]]);
  private readonly ignoredFields = new Set<string>();
  private readonly locatedFields = new Set<string>();
  private readonly notices = new Map<Notice, { rows: number; firstLine: number }>();
  private firstError: Cause | null = null;
  private firstFailure: Cause | null = null;

  /** Requires: a row to check comes with its verdict. `failure` says why its request failed, if it did. */
  add(row: Row, verdict?: Verdict, failure?: string): void {
    const { id, line, group, model, caseGroup, provider, ignored, located, notice } = row.head;
    const problem = row.kind === 'error' ? row.problem : row.case.problem.name;
    const kind = row.kind === 'error' ? 'ungraded' : (row.kind === 'check' && row.reply.instead) || 'reply';
    const subtotal = this.subtotalFor({ group, model, caseGroup, provider, problem, kind, isStray: !row.case });
    subtotal.total++;
    if (verdict) countVerdict(subtotal, verdict);
    else subtotal[row.kind === 'error' ? 'errors' : 'solved']++;
    if (failure !== undefined) {
      subtotal.failedRequests++;
      this.firstFailure ??= { line, message: failure };
    }
    const outcome = verdict?.verdict === 'accepted' ? 'right' : 'wrong';
    if (id !== null) enter(subtotal, ledgerKey(id, row.case), failure === undefined ? outcome : 'failedRequest');

    this.ignore(ignored);
    for (const field of located) this.locatedFields.add(field);
    if (notice) this.notice(notice, line);
    if (row.kind === 'error') this.firstError ??= { line, message: row.error.message };
  }

  notice(name: Notice, line: number, rows = 1): void {
    const earlier = this.notices.get(name);
    if (earlier) earlier.rows += rows;
    else this.notices.set(name, { rows, firstLine: line });
  }

  merge(part: Totals): void {
    for (const other of part.subtotals) {
      const subtotal = this.subtotalFor(other);
      addCounts(subtotal, other);
      mergeLedger(subtotal, other);
    }
    this.ignore(part.ignoredFields);
    for (const field of part.locatedFields) this.locatedFields.add(field);
    for (const [name, { rows, firstLine }] of part.notices) this.notice(name, firstLine, rows);
    this.firstError ??= part.firstError;
    this.firstFailure ??= part.firstFailure;
  }

  totals(): Totals {
    return {
      subtotals: [...this.byGroup.values()].flat(),
      ignoredFields: [...this.ignoredFields],
      locatedFields: [...this.locatedFields],
      firstError: this.firstError,
      firstFailure: this.firstFailure,
      notices: [...this.notices],
    };
  }

  private subtotalFor({ group, model, caseGroup, provider, problem, kind, isStray }: Heading): Subtotal {
    const subtotals = this.byGroup.get(group) ?? this.addGroup(group);
    for (const each of subtotals) {
      const isAlike = each.problem === problem && each.kind === kind && each.isStray === isStray;
      if (isAlike && each.model === model && each.caseGroup === caseGroup && each.provider === provider) return each;
    }
    const heading = { group, model, caseGroup, provider, problem, kind, isStray };
    // A spread would be slower to count in.
    const subtotal = Object.assign(emptyCounts(), heading, { replies: [], failures: [] });
    subtotals.push(subtotal);
    return subtotal;
  }

  private addGroup(group: string | undefined): Subtotal[] {
    // One of the entries is for the rows without a group.
    if (this.byGroup.size > MAX_GROUPS)
      throw fileHasOver(MAX_GROUPS, "groups; is group a row's own id, or does by split too finely?");
    const subtotals: Subtotal[] = [];
    this.byGroup.set(group, subtotals);
    return subtotals;
  }

  private ignore(names: readonly string[]): void {
    for (const name of names) {
      const shown = name.slice(0, MAX_NAME_BYTES);
      if (this.ignoredFields.size < MAX_IGNORED_FIELDS && !this.ignoredFields.has(shown))
        this.ignoredFields.add(detached(shown));
    }
  }
}

export function addUp(parts: readonly RowCounts[]): RowCounts {
  const sum = emptyCounts();
  for (const part of parts) addCounts(sum, part);
  return sum;
}

function emptyCounts(): RowCounts {
  const verdicts = { accepted: 0, not_optimal: 0, too_many_moves: 0, illegal: 0, malformed: 0 };
  return { total: 0, solved: 0, errors: 0, verdicts, unanswered: 0, failedRequests: 0, matchesRules: {} };
}

function countVerdict(counts: RowCounts, verdict: Verdict): void {
  counts.verdicts[verdict.verdict]++;
  if (isUnanswered(verdict)) counts.unanswered++;
  for (const rule of verdict.matchesRules) counts.matchesRules[rule] = (counts.matchesRules[rule] ?? 0) + 1;
}

function addCounts(counts: RowCounts, part: RowCounts): void {
  for (const field of ['total', 'solved', 'errors', 'unanswered', 'failedRequests'] as const)
    counts[field] += part[field];
  for (const verdict of VERDICTS) counts.verdicts[verdict] += part.verdicts[verdict];
  for (const [rule, rows] of Object.entries(part.matchesRules)) {
    counts.matchesRules[rule] = (counts.matchesRules[rule] ?? 0) + rows;
  }
}
