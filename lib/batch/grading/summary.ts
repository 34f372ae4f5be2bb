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
    byName(Object.entries(named).map(([name, counts]) => [name, withScores(counts, options)]));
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

/** A summary that was stored before there were scores gets them from its counts. */
export function withTodaysFields(stored: Summary | StoredTotals, options: BatchOptions): Summary {
  return 'notes' in stored ? stored : summarize(stored, options);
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
    matchesRules: byName(Object.entries(counts.matchesRules)),
  };
}

function unknownUnlessNoneMalformed({ verdicts }: EarlierCounts): 0 | null {
  return verdicts.malformed === 0 ? 0 : null;
}

function byName<Value>(entries: [string, Value][]): Record<string, Value> {
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function scoreText({ score, verdicts, total }: Counts): string {
  return score === null ? '-' : percent(verdicts.accepted, total);
}
