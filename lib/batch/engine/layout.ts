import type { BatchRef } from './batch.js';

// Where everything is in the bucket. The roles and lifecycle rules in serverless.yml rely on these prefixes.

export const INBOX = 'inbox/';
export const OUTBOX = 'outbox/';
export const UPLOADS = 'uploads/';
export const RESULTS_SUFFIX = '.results.jsonl';
export const SUMMARY_SUFFIX = '.summary.json';
/** Comes between a name and those suffixes, in the pair that is kept when a newer file fails. */
export const LAST_GOOD = '.last-good';

export const layout = {
  upload: (owner: string, upload: string): string => `${UPLOADS}${owner}/${upload}`,
  batch: ({ id, run }: BatchRef): string => `batches/${id}/${run}/`,
  results: (batch: BatchRef): string => `${layout.batch(batch)}results.jsonl`,
  summary: (batch: BatchRef): string => `${layout.batch(batch)}summary.json`,
  /** What is needed only until the batch ends. */
  work: (batch: BatchRef): string => `${layout.batch(batch)}work/`,
  body: (batch: BatchRef): string => `${layout.work(batch)}body`,
  chunkRows: (batch: BatchRef, index: number): string => `${layout.work(batch)}${index}.rows.json`,
  chunkResults: (batch: BatchRef, index: number): string => `${layout.work(batch)}${index}.results.jsonl`,
  chunkTally: (batch: BatchRef, index: number): string => `${layout.work(batch)}${index}.tally.json`,
};
