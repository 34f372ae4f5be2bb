import type { Fields } from '../fields.js';
import { notesOnCounts } from '../grading/notes.js';
import { type Counts, withScore } from '../grading/score.js';
import type { Summary } from '../grading/summary.js';
import type { BatchOptions } from '../options.js';
import { upgradeRow } from '../read/prepared-rows.js';
import type { Documents } from './documents.js';

// What each earlier format lacks:
// - Format 2 does not match failed requests with replies, so every failed request is a missing reply.
// - Format 1 also counts failed requests against the score, and may lack scores, notes, `unanswered` and `failedRequests`.

type OldCounts = Pick<Counts, 'total' | 'solved' | 'errors' | 'verdicts' | 'matchesRules'> & Partial<Counts>;

type OldSummary = OldCounts &
  Pick<Summary, 'ignoredFields'> &
  Partial<Pick<Summary, 'acceptedIfExtracted' | 'firstError' | 'notes'>> &
  Record<'problems' | 'groups', Record<string, OldCounts>>;

/** The old notes that no figure could give again. */
const NOTE_ON_ROWS = /^warning: (no row has|ids repeat|the cell on)|^[\w, ]+, from line \d+ on|^The folder has no/;
const UNCOUNTED =
  'This batch ended before kmoves counted failed requests, so any that it had lower its score. Grade it again to leave them out.';

type Upgrade = { [Kind in keyof Documents]: (content: never, options: BatchOptions) => Documents[Kind] };

const fromFormat2: Upgrade = {
  rows: (rows) => rows,
  // Grading the chunk again also keeps one batch to one way of grading.
  tally: () => undefined,
  summary: (old: Summary) => ({ ...old, missingReplies: old.failedRequests }),
};

const fromFormat1: Upgrade = {
  ...fromFormat2,
  rows: (rows: Fields[]) => rows.map(upgradeRow),
  summary: summaryOfFormat1,
};

/** For each earlier format, turns each kind of document into today's. */
export const UPGRADES: Readonly<Record<number, Upgrade | undefined>> = { 1: fromFormat1, 2: fromFormat2 };

function summaryOfFormat1(old: OldSummary, options: BatchOptions): Summary {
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
