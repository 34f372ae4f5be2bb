import { VERDICTS, type VerdictName } from '../../judge/verdict.js';
import { KmovesError } from '../../support/errors.js';
import { MAX_GROUPS, MAX_IGNORED_FIELDS, MAX_NAME_BYTES } from '../../support/limits.js';
import { grouped } from '../../support/wording.js';
import type { Row } from './row.js';
import { type Counts, checkedRows, type Summary } from './summary.js';

type RowOutcome = 'solved' | 'errors' | VerdictName;

/** Counts rows. Merging the tallies of a file's parts, in order, gives the tally of the whole. */
export class Tally {
  private readonly all = emptyCounts();
  private readonly problems = new Map<string, Counts>();
  private readonly groups = new Map<string, Counts>();
  private readonly ignoredFields = new Set<string>();

  add(row: Row, outcome: RowOutcome, matchesRules: readonly string[] = []): void {
    count(this.all, outcome, matchesRules);
    if (row.problem !== undefined) count(countsFor(this.problems, row.problem), outcome, matchesRules);
    if (row.group !== undefined) count(countsFor(this.groups, row.group), outcome, matchesRules);
    if (row.ignoredFields) this.ignore(row.ignoredFields);
  }

  merge(part: Summary): void {
    addCounts(this.all, part);
    for (const [name, counts] of Object.entries(part.problems)) addCounts(countsFor(this.problems, name), counts);
    for (const [name, counts] of Object.entries(part.groups)) addCounts(countsFor(this.groups, name), counts);
    this.ignore(part.ignoredFields);
  }

  summary(): Summary {
    return {
      ...finished(this.all),
      problems: byName([...this.problems].map(([name, counts]) => [name, finished(counts)])),
      groups: byName([...this.groups].map(([name, counts]) => [name, finished(counts)])),
      ignoredFields: [...this.ignoredFields],
    };
  }

  private ignore(names: readonly string[]): void {
    for (const name of names) {
      if (this.ignoredFields.size < MAX_IGNORED_FIELDS) this.ignoredFields.add(name.slice(0, MAX_NAME_BYTES));
    }
  }
}

function emptyCounts(): Counts {
  const verdicts = Object.fromEntries(VERDICTS.map((name) => [name, 0])) as Counts['verdicts'];
  return { total: 0, solved: 0, errors: 0, verdicts, accuracy: null, matchesRules: {} };
}

function countsFor(named: Map<string, Counts>, name: string): Counts {
  const known = named.get(name);
  if (known) return known;
  if (named.size >= MAX_GROUPS) {
    throw new KmovesError('too_large', `the file has over ${grouped(MAX_GROUPS)} groups; is group a row's own id?`);
  }
  const counts = emptyCounts();
  named.set(name, counts);
  return counts;
}

function count(counts: Counts, outcome: RowOutcome, matchesRules: readonly string[]): void {
  counts.total++;
  if (outcome === 'solved' || outcome === 'errors') counts[outcome]++;
  else counts.verdicts[outcome]++;
  for (const rule of matchesRules) counts.matchesRules[rule] = (counts.matchesRules[rule] ?? 0) + 1;
}

function addCounts(counts: Counts, part: Counts): void {
  for (const field of ['total', 'solved', 'errors'] as const) counts[field] += part[field];
  for (const verdict of VERDICTS) counts.verdicts[verdict] += part.verdicts[verdict];
  for (const [rule, rows] of Object.entries(part.matchesRules)) {
    counts.matchesRules[rule] = (counts.matchesRules[rule] ?? 0) + rows;
  }
}

function finished(counts: Counts): Counts {
  const checked = checkedRows(counts);
  return {
    ...counts,
    verdicts: { ...counts.verdicts },
    accuracy: checked === 0 ? null : counts.verdicts.accepted / checked,
    matchesRules: byName(Object.entries(counts.matchesRules)),
  };
}

function byName<Value>(entries: [string, Value][]): Record<string, Value> {
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}
