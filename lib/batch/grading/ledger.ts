import { hashOf } from '../../support/hash.js';

// What became of each id, in one number a row. Plain numbers are quick to sort, to store and to send to a thread.

export interface Ledger {
  /** For each scored row with an id, twice its id's hash, plus 1 if it is right. */
  readonly replies: number[];
  /** For each failed request with an id, its id's hash. */
  readonly failures: number[];
}

export type Outcome = 'right' | 'wrong' | 'failedRequest';

/** The variance of one row that is right half of the time. */
const ONE_ROW_OF_VARIANCE = 0.25;

export function enter({ replies, failures }: Ledger, id: string, outcome: Outcome): void {
  if (outcome === 'failedRequest') failures.push(hashOf(id));
  else replies.push(2 * hashOf(id) + Number(outcome === 'right'));
}

export function mergeLedger({ replies, failures }: Ledger, other: Ledger): void {
  for (const entry of other.replies) replies.push(entry);
  for (const hash of other.failures) failures.push(hash);
}

const hashIn = (entry: number): number => Math.floor(entry / 2);

/** An id's entries stand together. */
function sortedReplies(ledgers: readonly Ledger[]): Float64Array {
  return new Float64Array(([] as number[]).concat(...ledgers.map(({ replies }) => replies))).sort();
}

export function hasRepeats(ledgers: readonly Ledger[]): boolean {
  return sortedReplies(ledgers).some((entry, i, entries) => hashIn(entry) === hashIn(entries[i - 1]));
}

/** The failed requests whose id also has a reply. */
export function mendedRequests(ledgers: readonly Ledger[]): number {
  const failures = ledgers.flatMap((ledger) => ledger.failures);
  const unanswered = new Set(failures);
  if (failures.length === 0) return 0;
  for (const { replies } of ledgers) for (const entry of replies) unanswered.delete(hashIn(entry));
  return failures.filter((hash) => !unanswered.has(hash)).length;
}

/**
 * Replies to one task tend to be right or wrong together, so they tell less than as many tasks would. This is how many of
 * `scoredRows` tell as much as one independent row: 1 plus the covariance between rows that share an id, over the rows'
 * variance. It is exactly 1 if no id repeats, and m if each id has m rows that agree.
 */
export function designEffect(ledgers: readonly Ledger[], scoredRows: number): number {
  const entries = sortedReplies(ledgers);
  const rows = entries.length;
  if (rows === 0) return 1;
  const p = entries.reduce((right, entry) => right + (entry % 2), 0) / rows;

  // Each row is paired with the earlier rows of its id, in both orders.
  let [pairs, covariance, earlierRows, earlierDeviation] = [0, 0, 0, 0];
  for (let i = 0; i < rows; i++) {
    if (i > 0 && hashIn(entries[i]) !== hashIn(entries[i - 1])) [earlierRows, earlierDeviation] = [0, 0];
    const deviation = (entries[i] % 2) - p;
    pairs += 2 * earlierRows++;
    covariance += 2 * earlierDeviation * deviation;
    earlierDeviation += deviation;
  }
  // A score near 0 or 1 cannot show whether an id's rows agree, so a little variance is added in which they do.
  const excess = (covariance + (ONE_ROW_OF_VARIANCE * pairs) / rows) / (rows * p * (1 - p) + ONE_ROW_OF_VARIANCE);
  return 1 + (Math.max(0, excess) * rows) / scoredRows;
}
