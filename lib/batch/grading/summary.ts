import * as v from 'valibot';
import { VERDICTS } from '../../judge/verdict.js';
import { percent, wilsonInterval } from '../../support/proportion.js';
import { countSchema, described } from '../../support/schema.js';
import type { BatchOptions } from '../options.js';
import { notesOn } from './notes.js';
import type { EarlierCounts, StoredTotals } from './tally.js';

const UNCOUNTED = 'Null for a batch that ended before kmoves counted this.';

export type Counts = v.InferOutput<typeof countsSchema>;
const countsSchema = v.object({
  total: countSchema,
  solved: countSchema,
  errors: countSchema,
  verdicts: v.object(v.entriesFromList(VERDICTS, countSchema)),
  score: described(v.nullable(v.number()), 'Accepted ÷ total; null if no row was checked and the mode is not check.'),
  interval: described(v.nullable(v.strictTuple([v.number(), v.number()])), 'The 95% Wilson interval of score.'),
  accuracy: described(v.nullable(v.number()), 'Accepted ÷ checked rows; null if none was checked.'),
  unanswered: described(v.nullable(countSchema), `The malformed rows that had no answer in them. ${UNCOUNTED}`),
  failedRequests: described(
    v.nullable(countSchema),
    `The unanswered rows whose request failed, expired or got no reply. ${UNCOUNTED}`,
  ),
  matchesRules: v.record(v.string(), countSchema),
});

export type Summary = v.InferOutput<typeof summarySchema>;
export const summarySchema = v.object({
  ...countsSchema.entries,
  problems: v.record(v.string(), countsSchema),
  groups: v.record(v.string(), countsSchema),
  ignoredFields: v.array(v.string()),
  acceptedIfExtracted: described(v.nullable(countSchema), `The malformed rows that extract would accept. ${UNCOUNTED}`),
  firstError: v.nullable(v.object({ line: countSchema, message: v.string() })),
  notes: described(v.array(v.string()), 'What to know before trusting the score, in sentences.'),
});

export function summarize(totals: StoredTotals, options: BatchOptions): Summary {
  const each = (named: Record<string, EarlierCounts>): Record<string, Counts> =>
    byName(
      Object.entries(named).map(([name, counts]) => [name, withScores(counts, options)]),
      options.by && inNumericOrder,
    );
  return {
    ...withScores(totals, options),
    problems: each(totals.problems),
    groups: each(totals.groups),
    ignoredFields: totals.ignoredFields,
    acceptedIfExtracted: totals.acceptedIfExtracted ?? unknownUnlessNoneMalformed(totals),
    firstError: totals.firstError ?? null,
    notes: notesOn(totals, options),
  };
}

/** A summary that an earlier release stored gets the figures that it lacks from its counts, and keeps its notes. */
export function withTodaysFields(stored: Summary | StoredTotals, options: BatchOptions): Summary {
  if ('notes' in stored && stored.failedRequests !== undefined) return stored;
  const summary = summarize(stored as StoredTotals, options);
  return 'notes' in stored ? { ...summary, notes: stored.notes } : summary;
}

function withScores(counts: EarlierCounts, { mode }: BatchOptions): Counts {
  const { total, solved, errors, verdicts } = counts;
  const checked = total - solved - errors;
  const isScored = checked > 0 || mode === 'check';
  return {
    total,
    solved,
    errors,
    verdicts,
    score: isScored ? verdicts.accepted / total : null,
    interval: isScored ? wilsonInterval(verdicts.accepted, total) : null,
    accuracy: checked > 0 ? verdicts.accepted / checked : null,
    unanswered: counts.unanswered ?? unknownUnlessNoneMalformed(counts),
    failedRequests: counts.failedRequests ?? unknownUnlessNoneMalformed(counts),
    matchesRules: byName(Object.entries(counts.matchesRules)),
  };
}

function unknownUnlessNoneMalformed({ verdicts }: EarlierCounts): 0 | null {
  return verdicts.malformed === 0 ? 0 : null;
}

const inPlainOrder = (a: string, b: string): number => (a < b ? -1 : 1);
const inNumericOrder = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

function byName<Value>(entries: [string, Value][], compare = inPlainOrder): Record<string, Value> {
  return Object.fromEntries(entries.sort(([a], [b]) => compare(a, b)));
}

export function scoreText({ score, verdicts, total }: Counts): string {
  return score === null ? '-' : percent(verdicts.accepted, total);
}

/** With over half of the requests failed, the score of the rest is not to be trusted. */
export function isOutage({ failedRequests, total }: Counts): boolean {
  return 2 * (failedRequests ?? 0) > total;
}
