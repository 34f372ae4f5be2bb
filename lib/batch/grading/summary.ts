import * as v from 'valibot';
import { VERDICTS } from '../../judge/verdict.js';
import { countSchema, described } from '../../support/schema.js';
import { plural, printable } from '../../support/wording.js';

export type Counts = v.InferOutput<typeof countsSchema>;
const countsSchema = v.object({
  total: countSchema,
  solved: countSchema,
  errors: countSchema,
  verdicts: v.object(v.entriesFromList(VERDICTS, countSchema)),
  accuracy: described(v.nullable(v.number()), 'Accepted ÷ checked rows; null if none was checked.'),
  matchesRules: v.record(v.string(), countSchema),
});

export type Summary = v.InferOutput<typeof summarySchema>;
export const summarySchema = v.object({
  ...countsSchema.entries,
  problems: v.record(v.string(), countsSchema),
  groups: v.record(v.string(), countsSchema),
  ignoredFields: v.array(v.string()),
});

export function checkedRows({ total, solved, errors }: Counts): number {
  return total - solved - errors;
}

/** Rounded down, so that 100.0% means every one. */
export function accuracyText(counts: Counts): string {
  if (counts.accuracy === null) return '-';
  return `${(Math.floor((1000 * counts.verdicts.accepted) / checkedRows(counts)) / 10).toFixed(1)}%`;
}

/** What a reader should know beside the counts. */
export function summaryNotes(summary: Summary): string[] {
  const notes = Object.entries(summary.matchesRules).map(
    ([rule, rows]) => `${plural(rows, 'rejected output')} would be right under the rule ${rule}.`,
  );
  if (summary.errors > 0)
    notes.push(`${plural(summary.errors, 'row')} could not be evaluated; see "error" in the results.`);
  const ignored = summary.ignoredFields.map(printable).join(', ');
  if (ignored && checkedRows(summary) === 0) {
    notes.push(
      `warning: nothing was checked, and these fields were ignored: ${ignored}. Outputs belong in the field "output".`,
    );
  } else if (ignored) {
    notes.push(`Ignored fields: ${ignored}.`);
  }
  return notes;
}
