import type { Fields } from '../fields.js';
import { notesOnCounts } from '../grading/notes.js';
import { type Counts, eachRowATask, withScore } from '../grading/score.js';
import type { Summary } from '../grading/summary.js';
import type { BatchOptions } from '../options.js';
import { upgradeRow } from '../read/prepared-rows.js';
import type { Documents } from './documents.js';

// What each earlier format lacks:
// - Format 5 does not tell a line's provider, and gives a mixed file a score.
// - Format 4 also does not tell a line's own model from its case's group.
// - Format 3 also has no count of tasks, and its scores count each row.
// - Format 2 also does not match failed requests with replies, so every failed request is a missing reply.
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

const fromFormat5: Upgrade = {
  rows: (rows) => rows,
  // Grading the chunk again also keeps one batch to one way of grading.
  tally: () => undefined,
  summary: (summary) => summary,
};

const fromFormat3: Upgrade = { ...fromFormat5, summary: withTasksUnknown };

const fromFormat2: Upgrade = {
  ...fromFormat3,
  summary: (old: Summary) => withTasksUnknown({ ...old, missingReplies: old.failedRequests }),
};

const fromFormat1: Upgrade = {
  ...fromFormat2,
  rows: (rows: Fields[]) => rows.map(upgradeRow),
  summary: (old: OldSummary, options) => withTasksUnknown(summaryOfFormat1(old, options)),
};

/** For each earlier format, turns each kind of document into today's. */
export const UPGRADES: Readonly<Record<number, Upgrade | undefined>> = {
  1: fromFormat1,
  2: fromFormat2,
  3: fromFormat3,
  4: fromFormat5,
  5: fromFormat5,
};

function withTasksUnknown(old: Summary): Summary {
  const unknown = (counts: Counts): Counts => ({ ...counts, tasks: null });
  return { ...old, tasks: null, problems: mapValues(old.problems, unknown), groups: mapValues(old.groups, unknown) };
}

function summaryOfFormat1(old: OldSummary, options: BatchOptions): Summary {
  const counts = rescored(old, options);
  const figures = {
    ...counts,
    problems: mapValues(old.problems, (each) => rescored(each, options)),
    groups: mapValues(old.groups, (each) => rescored(each, options)),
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
  const counts = { ...old, unanswered, failedRequests: old.failedRequests ?? uncountedPartOf(unanswered) };
  return withScore(counts, options, eachRowATask(counts));
}

function mapValues<Old>(named: Record<string, Old>, change: (old: Old) => Counts): Record<string, Counts> {
  return Object.fromEntries(Object.entries(named).map(([name, old]) => [name, change(old)]));
}

/** A part that was never counted is known only if the whole is 0. */
const uncountedPartOf = (whole: number | null): 0 | null => (whole === 0 ? 0 : null);
