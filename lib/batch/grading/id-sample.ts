import { hashOf } from '../../support/hash.js';

// Replies to one task tend to be right or wrong together, so they tell less than as many tasks would. How much less is
// estimated from all the rows of the ids with the smallest hashes, which do not depend on how a file was cut into chunks.

const SAMPLE_SIZE = 500;
/** The variance of one row that is right half of the time. */
const ONE_ROW_OF_VARIANCE = 0.25;

export interface IdSample {
  /** How many rows had an id, in the sample or not. */
  rows: number;
  /** No larger hash can be among the smallest any more. */
  largestHash: number;
  /** An id's hash, its rows and its right rows, then the next id's. Flat numbers are cheap to send between threads. */
  entries: number[];
}

type Entry = [hash: number, rows: number, right: number];

export const emptySample = (): IdSample => ({ rows: 0, largestHash: Number.MAX_SAFE_INTEGER, entries: [] });

export function addToSample(sample: IdSample, id: string, isRight: boolean): void {
  sample.rows++;
  offer(sample, hashOf(id), 1, Number(isRight));
}

export function mergeSample(sample: IdSample, { rows, entries }: IdSample): void {
  sample.rows += rows;
  for (let at = 0; at < entries.length; at += 3) offer(sample, entries[at], entries[at + 1], entries[at + 2]);
}

function offer(sample: IdSample, hash: number, rows: number, right: number): void {
  // Sorting only now and then keeps the cost of one row small.
  if (hash > sample.largestHash || sample.entries.push(hash, rows, right) < 3 * 2 * SAMPLE_SIZE) return;
  const kept = smallest(sample);
  sample.entries = kept.flat();
  if (kept.length === SAMPLE_SIZE) sample.largestHash = kept[SAMPLE_SIZE - 1][0];
}

/** One entry for each of the ids with the smallest hashes, in their order. */
function smallest({ entries }: IdSample): Entry[] {
  const byHash = new Map<number, Entry>();
  for (let at = 0; at < entries.length; at += 3) {
    const [hash, rows, right] = byHash.get(entries[at]) ?? [entries[at], 0, 0];
    byHash.set(hash, [hash, rows + entries[at + 1], right + entries[at + 2]]);
  }
  return [...byHash.values()].sort(([a], [b]) => a - b).slice(0, SAMPLE_SIZE);
}

/**
 * How many of `scoredRows` tell as much as one independent row: 1 plus the covariance between rows that share an id,
 * over the rows' variance. It is exactly 1 if no id repeats, and m if each id has m rows that agree.
 */
export function designEffect(samples: readonly IdSample[], scoredRows: number): number {
  const sample = emptySample();
  for (const each of samples) mergeSample(sample, each);
  const ids = smallest(sample);
  if (ids.length === 0) return 1;
  const sum = (term: (rows: number, right: number) => number): number =>
    ids.reduce((total, [, rows, right]) => total + term(rows, right), 0);
  const sampled = sum((rows) => rows);
  const p = sum((_, right) => right) / sampled;
  const q = 1 - p;
  const covariance = sum((rows, right) => {
    const wrong = rows - right;
    return right * (right - 1) * q * q - 2 * right * wrong * p * q + wrong * (wrong - 1) * p * p;
  });
  // A score near 0 or 1 cannot show whether an id's rows agree, so a little variance is added in which they do.
  const otherRowsOfAnId = sum((rows) => rows * (rows - 1)) / sampled;
  const excess = (covariance + ONE_ROW_OF_VARIANCE * otherRowsOfAnId) / (sampled * p * q + ONE_ROW_OF_VARIANCE);
  return 1 + (Math.max(0, excess) * sample.rows) / scoredRows;
}
