import * as v from 'valibot';
import { countSchema, described } from '../../support/schema.js';
import { inNumericOrder } from '../../support/wording.js';
import type { BatchOptions } from '../options.js';
import { notesOnCounts, notesOnRows } from './notes.js';
import { type Counts, countOrUnknown, countsSchema, eachRowATask, scoredRows, withScore } from './score.js';
import { addUp, type Subtotal, type Totals } from './tally.js';
import { countFailures, scoreTasks } from './task-count.js';
import { type Attributed, attributeErrors } from './unnamed-errors.js';

export type Summary = v.InferOutput<typeof summarySchema>;
export const summarySchema = v.object({
  ...countsSchema.entries,
  problems: v.record(v.string(), countsSchema),
  groups: v.record(v.string(), countsSchema),
  regrouped: described(
    v.optional(v.record(v.string(), v.string())),
    'Where lines with lacksModel count under the only model: from their own group, or "" for none, to the one in groups.',
  ),
  ignoredFields: v.array(v.string()),
  acceptedIfExtracted: countOrUnknown('The malformed rows that extract would accept.'),
  missingReplies: countOrUnknown('The tasks that have only failed requests.'),
  firstError: v.nullable(v.object({ line: countSchema, message: v.string() })),
  notes: described(v.array(v.string()), 'What else to know about the rows, in sentences.'),
});

export function summarize(totals: Totals, options: BatchOptions): Summary {
  const { ignoredFields, firstError, firstFailure } = totals;
  const subtotals = attributeErrors(totals.subtotals);
  const notices = new Map(totals.notices);
  const ofAll = scoreTasks(subtotals);

  function countsOf(some: readonly Subtotal[]): Counts {
    const counts = addUp(some);
    if (some.length === subtotals.length) return withScore(counts, options, ofAll);
    // If nothing repeats in the whole file, no part of it needs sorting again.
    return withScore(counts, options, ofAll.hasRepeats ? scoreTasks(some) : eachRowATask(counts));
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
    ...regroupedIn(subtotals),
    ignoredFields,
    acceptedIfExtracted: notices.get('acceptedIfExtracted')?.rows ?? 0,
    missingReplies,
    firstError,
  };
  const strayErrors = addUp(subtotals.filter(({ isStray, unnamed }) => isStray && unnamed === 'requestErrors'));
  const errorsOfNoModel = scoredRows(strayErrors) - strayErrors.verdicts.accepted;
  const details = { mended, firstFailure, shares: ofAll.shares, errorsOfNoModel };
  return { ...figures, notes: [...notesOnRows(totals, options), ...notesOnCounts(figures, details)] };
}

function regroupedIn(subtotals: readonly Attributed[]): Pick<Summary, 'regrouped'> {
  const moves = subtotals.flatMap(({ formerGroup, group }) =>
    formerGroup === undefined ? [] : [[formerGroup, group]],
  );
  return moves.length > 0 ? { regrouped: Object.fromEntries(moves) } : {};
}
