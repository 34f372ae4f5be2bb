import * as v from 'valibot';
import { VERDICTS } from '../../judge/verdict.js';
import { percent, wilsonInterval } from '../../support/proportion.js';
import { countSchema, described } from '../../support/schema.js';
import type { BatchOptions } from '../options.js';
import { Shares } from './shares.js';

// The one definition of a score: the mean, over the tasks that have a reply, of each one's share of right replies.
// A row that belongs to no task weighs as much as an average reply.

/** A count that an old batch may lack. */
export const countOrUnknown = (meaning: string): v.GenericSchema<number | null> =>
  described(v.nullable(countSchema), `${meaning} Null for a batch that ended before kmoves counted this.`);

export type Counts = v.InferOutput<typeof countsSchema>;
export const countsSchema = v.object({
  total: countSchema,
  solved: countSchema,
  errors: countSchema,
  verdicts: v.object(v.entriesFromList(VERDICTS, countSchema)),
  tasks: countOrUnknown(
    'The tasks that have a reply. A row that belongs to no task counts as an average reply, and the sum is rounded down.',
  ),
  score: described(
    v.nullable(v.number()),
    'The mean share of right replies in a task. Null if every request failed, if errorsOfNoModel.wrong is above 0, or if no row was checked and the mode is not check.',
  ),
  interval: described(
    v.nullable(v.strictTuple([v.number(), v.number()])),
    'The 95% Wilson interval of score, allowing for repeated tasks.',
  ),
  unanswered: countOrUnknown('The malformed rows that had no answer in them.'),
  failedRequests: countOrUnknown('The unanswered rows whose request failed, expired or got no reply.'),
  matchesRules: v.record(v.string(), countSchema),
});

export type Unscored = Omit<Counts, 'tasks' | 'score' | 'interval'>;

export const checkedRows = ({ total, solved, errors }: Unscored): number => total - solved - errors;
export const scoredRows = ({ total, failedRequests }: Unscored): number => total - (failedRequests ?? 0);
/** A batch that never counted its tasks scored each row. */
export const scoredTasks = (counts: Counts): number => counts.tasks ?? scoredRows(counts);

export interface Scoring {
  readonly shares: Shares;
  /** How many of the tasks tell as much as one independent row. */
  readonly designEffect: number;
  /** Some rows share an id and a case. */
  readonly hasRepeats: boolean;
}

export function eachRowATask(counts: Unscored): Scoring {
  return {
    shares: new Shares().add(counts.verdicts.accepted, 1, scoredRows(counts)),
    designEffect: 1,
    hasRepeats: false,
  };
}

export function withScore(counts: Unscored, { mode }: BatchOptions, { shares, designEffect }: Scoring): Counts {
  const { total, solved, errors, verdicts, unanswered, failedRequests, matchesRules } = counts;
  const hasScore = shares.count > 0 && (checkedRows(counts) > 0 || mode === 'check');
  return {
    total,
    solved,
    errors,
    verdicts,
    tasks: shares.count,
    score: hasScore ? shares.mean : null,
    interval: hasScore ? wilsonInterval(shares.sum / designEffect, shares.count / designEffect) : null,
    unanswered,
    failedRequests,
    matchesRules: Object.fromEntries(Object.entries(matchesRules).sort()),
  };
}

export function scoreText({ score }: Counts): string {
  return score === null ? '-' : percent(score);
}

/** Each row under one heading. The summary counts a failed request as malformed too. */
export function outcomesOf({ verdicts, failedRequests, solved, errors }: Counts): Record<string, number> {
  const failed = failedRequests ?? 0;
  return { ...verdicts, malformed: verdicts.malformed - failed, failed, solved, errors };
}
