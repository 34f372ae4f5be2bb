import { hashOf } from '../../support/hash.js';

// Replies to one task tend to be right or wrong together, so they tell less than as many tasks would. How much less is
// estimated from all the rows of the ids with the smallest hashes, which do not depend on how a file was cut into chunks.

const SAMPLE_SIZE = 500;
/** The variance of one row that is right half of the time. */
const ONE_ROW_OF_VARIANCE = 0.25;

export interface IdSample {
  /** How many rows had an id, in the sample or not. */
  rows: number;
  /** For each row, twice its id's hash, plus 1 if it is right. Plain numbers are quick to sort and to send to a thread. */
  marks: number[];
  /** No id with a larger mark can be among the smallest any more. */
  largestMark: number;
  trimAtLength: number;
}

type SampledId = { readonly hash: number; rows: number; right: number };

export function emptySample(): IdSample {
  return { rows: 0, marks: [], largestMark: Number.MAX_SAFE_INTEGER, trimAtLength: 4 * SAMPLE_SIZE };
}

export function addToSample(sample: IdSample, id: string, isRight: boolean): void {
  sample.rows++;
  offer(sample, 2 * hashOf(id) + Number(isRight));
}

export function mergeSample(sample: IdSample, { rows, marks }: IdSample): void {
  sample.rows += rows;
  for (const mark of marks) offer(sample, mark);
}

function offer(sample: IdSample, mark: number): void {
  if (mark > sample.largestMark || sample.marks.push(mark) < sample.trimAtLength) return;
  const last = smallestIds(sample)[SAMPLE_SIZE - 1];
  if (last) sample.largestMark = 2 * last.hash + 1;
  sample.marks = sample.marks.filter((each) => each <= sample.largestMark);
  sample.trimAtLength = 4 * sample.marks.length; // Sorting only now and then keeps the cost of one row small.
}

function smallestIds({ marks }: IdSample): SampledId[] {
  const ids: SampledId[] = [];
  for (const mark of new Float64Array(marks).sort()) {
    const hash = Math.floor(mark / 2);
    if (ids.at(-1)?.hash !== hash && ids.push({ hash, rows: 0, right: 0 }) > SAMPLE_SIZE) break;
    ids[ids.length - 1].rows++;
    ids[ids.length - 1].right += mark % 2;
  }
  return ids.slice(0, SAMPLE_SIZE);
}

/**
 * How many of `scoredRows` tell as much as one independent row: 1 plus the covariance between rows that share an id,
 * over the rows' variance. It is exactly 1 if no id repeats, and m if each id has m rows that agree.
 */
export function designEffect(samples: readonly IdSample[], scoredRows: number): number {
  const sample = emptySample();
  for (const each of samples) mergeSample(sample, each);
  const ids = smallestIds(sample);
  if (ids.length === 0) return 1;
  const sum = (term: (rows: number, right: number) => number): number =>
    ids.reduce((total, { rows, right }) => total + term(rows, right), 0);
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
