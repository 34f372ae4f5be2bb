import type { Fields } from '../fields.js';
import { notesOnCounts } from '../grading/notes.js';
import { type Counts, withScore } from '../grading/score.js';
import type { Summary } from '../grading/summary.js';
import type { BatchOptions } from '../options.js';
import { upgradeRow } from '../read/prepared-rows.js';
import type { Documents } from './documents.js';

// Three releases wrote format 1. The first stored only counts. The second added scores, notes and `unanswered`, and the
// third `failedRequests`. All three counted a failed request against the score. The fourth wrote format 2.
// None of them matched failed requests with replies, so in their summaries every failed request is a missing reply.

type OldCounts = Pick<Counts, 'total' | 'solved' | 'errors' | 'verdicts' | 'matchesRules'> & Partial<Counts>;

type OldSummary = OldCounts &
  Pick<Summary, 'ignoredFields'> &
  Partial<Pick<Summary, 'acceptedIfExtracted' | 'firstError' | 'notes'>> &
  Record<'problems' | 'groups', Record<string, OldCounts>>;

/** The old notes that no figure could give again. */
const NOTE_ON_ROWS = /^warning: (no row has|ids repeat|the cell on)|^[\w, ]+, from line \d+ on|^The folder has no/;
const UNCOUNTED =
  'This batch ended before kmoves counted failed requests, so any that it had lower its score. Grade it again to leave them out.';

/** Turns each kind of document of an earlier format into today's. */
export const upgrade: {
  [Kind in keyof Documents]: (old: never, format: number, options: BatchOptions) => Documents[Kind];
} = {
  rows: (rows: Fields[]) => rows.map(upgradeRow), // That leaves a row of format 2 as it is.
  // Grading the chunk again also keeps one batch to one way of grading.
  tally: () => undefined,
  summary: (old: Summary, format, options) =>
    format === 1 ? fromFormat1(old, options) : { ...old, missingReplies: old.failedRequests },
};

function fromFormat1(old: OldSummary, options: BatchOptions): Summary {
  const each = (named: Record<string, OldCounts>): Record<string, Counts> =>
    Object.fromEntries(Object.entries(named).map(([name, counts]) => [name, rescored(counts, options)]));
  const counts = rescored(old, options);
  const figures = {
    ...counts,
    problems: each(old.problems),
    groups: each(old.groups),
    ignoredFields: old.ignoredFields,
    acceptedIfExtracted: old.acceptedIfExtracted ?? uncountedPartOf(old.verdicts.malformed),
    missingReplies: counts.failedRequests,
    firstError: old.firstError ?? null,
  };
  const kept = (old.notes ?? []).filter((note) => NOTE_ON_ROWS.test(note));
  return {
    ...figures,
    notes: [...(counts.failedRequests === null ? [UNCOUNTED] : []), ...kept, ...notesOnCounts(figures)],
  };
}

function rescored(old: OldCounts, options: BatchOptions): Counts {
  const unanswered = old.unanswered ?? uncountedPartOf(old.verdicts.malformed);
  return withScore({ ...old, unanswered, failedRequests: old.failedRequests ?? uncountedPartOf(unanswered) }, options);
}

/** A part that was never counted is known only if the whole is 0. */
const uncountedPartOf = (whole: number | null): 0 | null => (whole === 0 ? 0 : null);
