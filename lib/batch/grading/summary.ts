import * as v from 'valibot';
import { countSchema, described } from '../../support/schema.js';
import { inNumericOrder } from '../../support/wording.js';
import type { BatchOptions } from '../options.js';
import { type Attributed, attribute } from './attribution.js';
import { noteOnMixedFile, notesOnCounts, notesOnRows } from './notes.js';
import { type Counts, countOrUnknown, countsSchema, eachRowATask, scoredRows, withScore } from './score.js';
import { addUp, type Totals } from './tally.js';
import { countFailures, scoreTasks } from './task-count.js';

export type Summary = v.InferOutput<typeof summarySchema>;
export const summarySchema = v.object({
  ...countsSchema.entries,
  problems: v.record(v.string(), countsSchema),
  groups: v.record(v.string(), countsSchema),
  regrouped: described(
    v.optional(v.record(v.string(), v.string())),
    'Where lines with lacksModel count under the only model: from their own group, or "" for none, to the one in groups.',
  ),
  errorsOfNoModel: described(
    v.optional(v.object({ failed: countSchema, wrong: countSchema })),
    'In a mixed file, the errors that belong to nobody. If one counts as wrong, every score and interval is null.',
  ),
  ignoredFields: v.array(v.string()),
  acceptedIfExtracted: countOrUnknown('The malformed rows that extract would accept.'),
  missingReplies: countOrUnknown('The tasks that have only failed requests.'),
  firstError: v.nullable(v.object({ line: countSchema, message: v.string() })),
  notes: described(v.array(v.string()), 'What else to know about the rows, in sentences.'),
});

export function summarize(totals: Totals, options: BatchOptions): Summary {
  const subtotals = attribute(totals.subtotals);
  const nobodys = addUp(subtotals.filter(({ isNobodys }) => isNobodys));
  const [failed, wrong] = [nobodys.failedRequests, scoredRows(nobodys) - nobodys.verdicts.accepted];
  const moved = subtotals.filter(({ formerGroup }) => formerGroup !== undefined);
  const ofAll = scoreTasks(subtotals);

  function scored(some: readonly Attributed[]): Counts {
    const counts = addUp(some);
    if (some.length === subtotals.length) return withScore(counts, options, ofAll);
    // If nothing repeats in the whole file, no part of it needs sorting again.
    return withScore(counts, options, ofAll.hasRepeats ? scoreTasks(some) : eachRowATask(counts));
  }
  function countsOf(some: readonly Attributed[]): Counts {
    // Any model's score may be too high by an error of nobody's.
    return wrong > 0 ? { ...scored(some), score: null, interval: null } : scored(some);
  }
  function countsBy(key: 'problem' | 'group'): Record<string, Counts> {
    const names = [...new Set(subtotals.flatMap((each) => each[key] ?? []))].sort(options.by && inNumericOrder);
    return Object.fromEntries(names.map((name) => [name, countsOf(subtotals.filter((each) => each[key] === name))]));
  }

  const { mended, missingReplies } = countFailures(subtotals);
  const figures = {
    ...countsOf(subtotals),
    problems: countsBy('problem'),
    groups: countsBy('group'),
    ...(moved.length > 0 && { regrouped: Object.fromEntries(moved.map((each) => [each.formerGroup, each.group])) }),
    ...(failed + wrong > 0 && { errorsOfNoModel: { failed, wrong } }),
    ignoredFields: totals.ignoredFields,
    acceptedIfExtracted: new Map(totals.notices).get('acceptedIfExtracted')?.rows ?? 0,
    missingReplies,
    firstError: totals.firstError,
  };
  const onCounts = notesOnCounts(figures, { mended, firstFailure: totals.firstFailure, shares: ofAll.shares });
  return { ...figures, notes: [...noteOnMixedFile(figures), ...notesOnRows(totals, options), ...onCounts] };
}
