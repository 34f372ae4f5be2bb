import * as v from 'valibot';
import { countSchema, described } from '../../support/schema.js';
import { inNumericOrder } from '../../support/wording.js';
import type { BatchOptions } from '../options.js';
import { notesOnCounts, notesOnRows } from './notes.js';
import { type Counts, countOrUnknown, countsSchema, eachRowATask, withScore } from './score.js';
import { addUp, type Subtotal, type Totals } from './tally.js';
import { countFailures, scoreTasks } from './task-count.js';

export type Summary = v.InferOutput<typeof summarySchema>;
export const summarySchema = v.object({
  ...countsSchema.entries,
  problems: v.record(v.string(), countsSchema),
  groups: v.record(v.string(), countsSchema),
  ignoredFields: v.array(v.string()),
  acceptedIfExtracted: countOrUnknown('The malformed rows that extract would accept.'),
  missingReplies: countOrUnknown('The tasks that have only failed requests.'),
  firstError: v.nullable(v.object({ line: countSchema, message: v.string() })),
  notes: described(v.array(v.string()), 'What else to know about the rows, in sentences.'),
});

export function summarize(totals: Totals, options: BatchOptions): Summary {
  const { ignoredFields, firstError, firstFailure } = totals;
  const subtotals = underTheOnlyModel(totals.subtotals);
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
    ignoredFields,
    acceptedIfExtracted: notices.get('acceptedIfExtracted')?.rows ?? 0,
    missingReplies,
    firstError,
  };
  const details = { mended, firstFailure, isUneven: ofAll.shares.isUneven };
  return { ...figures, notes: [...notesOnRows(totals, options), ...notesOnCounts(figures, details)] };
}

/** A provider's error names no model. Where the other rows name just one, it was that model's request. */
function underTheOnlyModel(subtotals: readonly Subtotal[]): readonly Subtotal[] {
  const [model, ...others] = new Set(subtotals.flatMap((each) => each.model ?? []));
  if (model === undefined || others.length > 0) return subtotals;
  return subtotals.map((each) =>
    each.lacksModel && each.model === undefined
      ? { ...each, model, group: each.group === undefined ? model : `${model} ${each.group}` }
      : each,
  );
}
