import * as v from 'valibot';
import { failureSchema } from '../../support/errors.js';
import { countSchema, described } from '../../support/schema.js';
import { summarySchema } from '../grading/summary.js';
import { type Batch, STATUSES } from './batch.js';
import { readDocument } from './documents.js';
import { layout } from './layout.js';
import type { FileStore } from './stores.js';

const timeSchema = v.pipe(v.string(), v.isoTimestamp());

/** A batch as users see it. */
export type BatchView = v.InferOutput<typeof batchViewSchema>;
export const batchViewSchema = v.object({
  id: v.string(),
  owner: v.string(),
  name: described(v.optional(v.string()), "The file's name, if it was given or is in the inbox."),
  status: v.picklist(STATUSES),
  total: described(v.nullable(countSchema), 'Null until the file has been read.'),
  done: countSchema,
  options: v.record(v.string(), v.union([v.string(), v.boolean()])),
  source: described(v.optional(v.object({ etag: v.string() })), 'The version of the file, for a batch of the inbox.'),
  createdAt: timeSchema,
  endedAt: v.optional(timeSchema),
  error: v.optional(failureSchema),
  summary: v.optional(summarySchema),
  resultsUrl: v.optional(v.string()),
  canGradeAgain: described(v.optional(v.boolean()), 'Whether the rows are still there for from=. Left out of lists.'),
});

export function viewOf(batch: Batch): BatchView {
  const { id, owner, status, total = null, done, options, source, createdAt, endedAt, error } = batch;
  return {
    id,
    owner,
    name: batch.name ?? source.inboxName,
    status,
    total,
    done,
    options,
    source: source.inboxName === undefined ? undefined : { etag: source.etag },
    createdAt: new Date(createdAt).toISOString(),
    endedAt: endedAt === undefined ? undefined : new Date(endedAt).toISOString(),
    error,
  };
}

/** The summary is a file: with 1,000 groups it is too large for the batch's item. */
export async function viewWithSummary(files: FileStore, batch: Batch): Promise<BatchView> {
  if (batch.status !== 'completed') return viewOf(batch);
  return { ...viewOf(batch), summary: await readDocument(files, 'summary', layout.summary(batch), batch) };
}
