import { grouped, plural, printable } from '../../support/wording.js';
import { parseFieldPaths, SAVE_AS_UTF8 } from '../fields.js';
import type { BatchOptions } from '../options.js';
import type { Notice } from './row.js';
import { checkedRows, scoredRows } from './score.js';
import type { Shares } from './shares.js';
import type { Summary } from './summary.js';
import type { Cause, Totals } from './tally.js';

const NOTE_ON: Readonly<Partial<Record<Notice, (rows: number, firstLine: number) => string>>> = {
  rowsInCell: (rows, line) =>
    `warning: the cell on line ${line} holds what look like rows (${plural(rows, 'such cell')} in all). If a stray quote swallowed them, they are missing from the score.`,
  severalChoices: (rows, line) =>
    `${plural(rows, 'row')}, from line ${line} on, had several choices: only the first was graded.`,
  cutOff: (rows, line) =>
    `${plural(rows, 'row')}, from line ${line} on, had a reply that was cut off before its answer: raise --max-tokens in kmoves tasks.`,
  owed: (rows) =>
    `Each model owes a reply to every case, which adds ${plural(rows, 'failed request')}. If they are all one model, pass --group NAME.`,
  undecodedOutput: (rows, line) =>
    `${plural(rows, 'malformed output')}, from line ${line} on, had bytes that could not be decoded: ${SAVE_AS_UTF8}.`,
};

export const UNMIX =
  "grade each model's files in a run of its own, or pass --group NAME (group=NAME) if they are all one model";

export function noteOnMixedFile({ errorsOfNoModel }: Pick<Summary, 'errorsOfNoModel'>): string[] {
  if (!errorsOfNoModel) return [];
  const { failed, wrong } = errorsOfNoModel;
  const cause = `the file mixes models or providers, and ${plural(failed + wrong, 'error')} named no model`;
  return [`warning: ${cause}, so ${wrong > 0 ? 'there is no score' : 'each is a missing reply'}: ${UNMIX}.`];
}

/** What was noticed in reading the rows, and is in no figure of the summary. */
export function notesOnRows({ locatedFields, notices }: Totals, options: BatchOptions): string[] {
  const unfound = [...parseFieldPaths(options.fields)].filter(([field]) => !locatedFields.includes(field));
  return [
    ...unfound.map(([field, path]) => `warning: no row has ${printable(path)}, which fields gives for ${field}.`),
    ...notices.flatMap(([name, { rows, firstLine }]) => NOTE_ON[name]?.(rows, firstLine) ?? []),
  ];
}

/** What the notes tell besides the summary's figures. A reply makes up for each of the `mended` failed requests. */
type Details = { readonly mended?: number; readonly firstFailure?: Cause | null; readonly shares?: Shares };

/** The summary's figures in sentences, the gravest first. */
export function notesOnCounts(figures: Omit<Summary, 'notes'>, details: Details = {}): string[] {
  const { solved, errors, score, acceptedIfExtracted, unanswered, failedRequests, missingReplies } = figures;
  const shares = score === null ? undefined : details.shares;
  const checked = checkedRows(figures);
  const scored = scoredRows(figures);
  const ungrouped = Object.values(figures.groups).reduce((left, group) => left - scoredRows(group), scored);
  const withoutAnswer = (unanswered ?? 0) - (failedRequests ?? 0);
  const ignored = figures.ignoredFields.map(printable).join(', ');

  const notes: string[] = [];
  if (errors > 0) notes.push(`${plural(errors, 'row')} could not be evaluated.${theFirst(figures.firstError)}`);
  if (failedRequests) notes.push(noteOnFailures(failedRequests, missingReplies ?? 0, details));
  if (solved > 0 && checked > 0) {
    notes.push(
      `warning: ${plural(checked, 'row')} had an output and ${grouped(solved)} had none. Those with none were only solved, and count against the score.`,
    );
  }
  if (shares?.isUneven) {
    notes.push(
      `The ${plural(shares.tasks, 'task')} have unequal numbers of replies, ${grouped(shares.replies)} in all. Each task counts once, with its share of right replies.`,
    );
  }
  if (shares?.strays) {
    notes.push(
      `${plural(shares.strays, 'row')} belonged to no task, being unreadable or without an id. Such a row weighs as much as an average reply.`,
    );
  }
  if (ungrouped > 0 && ungrouped < scored && score !== null) {
    notes.push(`${plural(ungrouped, 'row')} had no group, so only the score of all rows counts them.`);
  }
  if (acceptedIfExtracted) {
    notes.push(
      `${plural(acceptedIfExtracted, 'malformed output')} would be accepted with extraction: turn it on with --extract, or extract=true.`,
    );
  }
  if (withoutAnswer > 0) notes.push(`${plural(withoutAnswer, 'row')} had no answer.`);
  for (const [rule, rows] of Object.entries(figures.matchesRules)) {
    notes.push(`${plural(rows, 'rejected output')} would be right under the rule ${rule}.`);
  }
  if (ignored !== '') {
    const unchecked = `warning: nothing was checked, and these fields were ignored: ${ignored}. Outputs belong in the field "output".`;
    notes.push(checked === 0 ? unchecked : `Ignored fields: ${ignored}.`);
  }
  return notes;
}

function noteOnFailures(failed: number, missing: number, { mended = 0, firstFailure }: Details): string {
  const unmended = failed - mended;
  const ofTasks = missing < unmended ? ` (${plural(missing, 'task')})` : '';
  const kinds = [];
  if (mended > 0) kinds.push(`${grouped(mended)} mended by a reply to the same task`);
  if (unmended > 0) kinds.push(`${grouped(unmended)} with the reply still missing${ofTasks}`);
  return `The score leaves out ${plural(failed, 'failed request')}: ${kinds.join(', and ')}.${theFirst(firstFailure)}`;
}

const theFirst = (cause?: Cause | null): string =>
  cause ? ` The first is on line ${cause.line}: ${printable(cause.message)}` : '';
