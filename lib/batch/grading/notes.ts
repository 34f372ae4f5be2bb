import { grouped, plural, printable } from '../../support/wording.js';
import { parseFieldPaths } from '../fields.js';
import type { BatchOptions } from '../options.js';
import { type Notice, SAVE_AS_UTF8 } from './row.js';
import { checkedRows, scoredRows } from './score.js';
import type { Summary } from './summary.js';
import type { Totals } from './tally.js';

const NOTE_ON: Readonly<Partial<Record<Notice, (rows: number, firstLine: number) => string>>> = {
  rowsInCell: (rows, line) =>
    `warning: the cell on line ${line} holds what look like rows (${plural(rows, 'such cell')} in all). If a stray quote swallowed them, they are missing from the score.`,
  severalChoices: (rows, line) =>
    `${plural(rows, 'row')}, from line ${line} on, had several choices: only the first was graded.`,
  cutOff: (rows, line) =>
    `${plural(rows, 'row')}, from line ${line} on, had a reply that was cut off before its answer: raise --max-tokens in kmoves tasks.`,
  undecodedOutput: (rows, line) =>
    `${plural(rows, 'malformed output')}, from line ${line} on, had bytes that could not be decoded: ${SAVE_AS_UTF8}.`,
};

/** What was noticed in reading the rows, and is in no figure of the summary. */
export function notesOnRows({ locatedFields, notices }: Totals, options: BatchOptions): string[] {
  const unfound = [...parseFieldPaths(options.fields)].filter(([field]) => !locatedFields.includes(field));
  return [
    ...unfound.map(([field, path]) => `warning: no row has ${printable(path)}, which fields gives for ${field}.`),
    ...notices.flatMap(([name, { rows, firstLine }]) => NOTE_ON[name]?.(rows, firstLine) ?? []),
  ];
}

/** The summary's figures in sentences, the gravest first. */
export function notesOnCounts(figures: Omit<Summary, 'notes'>): string[] {
  const { solved, errors, firstError, acceptedIfExtracted, unanswered, failedRequests, missingReplies } = figures;
  const checked = checkedRows(figures);
  const scored = scoredRows(figures);
  const ungrouped = Object.values(figures.groups).reduce((left, group) => left - scoredRows(group), scored);
  const withoutAnswer = (unanswered ?? 0) - (failedRequests ?? 0);
  const first = firstError ? ` The first is on line ${firstError.line}: ${printable(firstError.message)}` : '';
  const ignored = figures.ignoredFields.map(printable).join(', ');
  const notes = [
    errors > 0 && `${plural(errors, 'row')} could not be evaluated.${first}`,
    failedRequests && noteOnFailures(failedRequests, missingReplies ?? 0),
    solved > 0 &&
      checked > 0 &&
      `warning: ${plural(checked, 'row')} had an output and ${grouped(solved)} had none. Those with none were only solved, and count against the score.`,
    ungrouped > 0 &&
      ungrouped < scored &&
      `${plural(ungrouped, 'row')} had no group, so only the score of all rows counts them.`,
    acceptedIfExtracted &&
      `${plural(acceptedIfExtracted, 'malformed output')} would be accepted with extraction: turn it on with --extract, or extract=true.`,
    withoutAnswer > 0 && `${plural(withoutAnswer, 'row')} had no answer.`,
    ...Object.entries(figures.matchesRules).map(
      ([rule, rows]) => `${plural(rows, 'rejected output')} would be right under the rule ${rule}.`,
    ),
  ].filter((note) => typeof note === 'string');
  if (ignored === '') return notes;
  const unchecked = `warning: nothing was checked, and these fields were ignored: ${ignored}. Outputs belong in the field "output".`;
  return [...notes, checked === 0 ? unchecked : `Ignored fields: ${ignored}.`];
}

function noteOnFailures(failed: number, missing: number): string {
  const kinds = [];
  if (missing < failed) kinds.push(`${grouped(failed - missing)} mended by a reply with the same id`);
  if (missing > 0) kinds.push(`${grouped(missing)} with the reply still missing`);
  return `The score leaves out ${plural(failed, 'failed request')}: ${kinds.join(', and ')}.`;
}
