import * as v from 'valibot';
import { countSchema, described } from '../../support/schema.js';
import { inNumericOrder } from '../../support/wording.js';
import type { BatchOptions } from '../options.js';
import { designEffect } from './id-sample.js';
import { notesOnCounts, notesOnRows } from './notes.js';
import { type Counts, countsSchema, lateCount, scoredRows, withScore } from './score.js';
import { addUp, type Cell, type Totals } from './tally.js';

export type Summary = v.InferOutput<typeof summarySchema>;
export const summarySchema = v.object({
  ...countsSchema.entries,
  problems: v.record(v.string(), countsSchema),
  groups: v.record(v.string(), countsSchema),
  ignoredFields: v.array(v.string()),
  acceptedIfExtracted: lateCount('The malformed rows that extract would accept.'),
  missingReplies: lateCount('The failed requests that are cases of --cases with no line at all.'),
  firstError: v.nullable(v.object({ line: countSchema, message: v.string() })),
  notes: described(v.array(v.string()), 'What else to know about the rows, in sentences.'),
});

export function summarize(totals: Totals, options: BatchOptions): Summary {
  const { cells, ignoredFields, firstError } = totals;
  const notices = new Map(totals.notices);

  function countsOf(some: readonly Cell[]): Counts {
    const counts = addUp(some);
    const samples = some.map(({ ids }) => ids);
    return withScore(counts, options, designEffect(samples, scoredRows(counts)));
  }
  function countsBy(key: 'problem' | 'group'): Record<string, Counts> {
    const names = [...new Set(cells.flatMap((cell) => cell[key] ?? []))].sort(options.by && inNumericOrder);
    return Object.fromEntries(names.map((name) => [name, countsOf(cells.filter((cell) => cell[key] === name))]));
  }

  const figures = {
    ...countsOf(cells),
    problems: countsBy('problem'),
    groups: countsBy('group'),
    ignoredFields,
    acceptedIfExtracted: notices.get('acceptedIfExtracted')?.rows ?? 0,
    missingReplies: notices.get('missingReply')?.rows ?? 0,
    firstError,
  };
  return { ...figures, notes: [...notesOnRows(totals, options), ...notesOnCounts(figures)] };
}
