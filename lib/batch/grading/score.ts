import * as v from 'valibot';
import { VERDICTS } from '../../judge/verdict.js';
import { percent, wilsonInterval } from '../../support/proportion.js';
import { countSchema, described } from '../../support/schema.js';
import type { BatchOptions } from '../options.js';

// The one definition of a score: accepted ÷ (rows − failed requests).

/** A count that an old batch may lack. */
export const countOrUnknown = (meaning: string): v.GenericSchema<number | null> =>
  described(v.nullable(countSchema), `${meaning} Null for a batch that ended before kmoves counted this.`);

export type Counts = v.InferOutput<typeof countsSchema>;
export const countsSchema = v.object({
  total: countSchema,
  solved: countSchema,
  errors: countSchema,
  verdicts: v.object(v.entriesFromList(VERDICTS, countSchema)),
  score: described(
    v.nullable(v.number()),
    'Accepted ÷ (total − failedRequests). Null if every request failed, or if no row was checked and the mode is not check.',
  ),
  interval: described(
    v.nullable(v.strictTuple([v.number(), v.number()])),
    'The 95% Wilson interval of score, widened where ids repeat.',
  ),
  unanswered: countOrUnknown('The malformed rows that had no answer in them.'),
  failedRequests: countOrUnknown('The unanswered rows whose request failed, expired or got no reply.'),
  matchesRules: v.record(v.string(), countSchema),
});

export type Unscored = Omit<Counts, 'score' | 'interval'>;

export const checkedRows = ({ total, solved, errors }: Unscored): number => total - solved - errors;
export const scoredRows = ({ total, failedRequests }: Unscored): number => total - (failedRequests ?? 0);

/** `designEffect` is how many of the rows tell as much as one independent row. */
export function withScore(counts: Unscored, { mode }: BatchOptions, designEffect = 1): Counts {
  const { total, solved, errors, verdicts, unanswered, failedRequests, matchesRules } = counts;
  const rows = scoredRows(counts);
  const hasScore = rows > 0 && (checkedRows(counts) > 0 || mode === 'check');
  return {
    total,
    solved,
    errors,
    verdicts,
    score: hasScore ? verdicts.accepted / rows : null,
    interval: hasScore ? wilsonInterval(verdicts.accepted / designEffect, rows / designEffect) : null,
    unanswered,
    failedRequests,
    matchesRules: Object.fromEntries(Object.entries(matchesRules).sort()),
  };
}

export function scoreText(counts: Counts): string {
  return counts.score === null ? '-' : percent(counts.verdicts.accepted, scoredRows(counts));
}

/** Each row under one heading. The summary counts a failed request as malformed too. */
export function outcomesOf({ verdicts, failedRequests, solved, errors }: Counts): Record<string, number> {
  const failed = failedRequests ?? 0;
  return { ...verdicts, malformed: verdicts.malformed - failed, failed, solved, errors };
}
