import type { Failure } from '../../core/errors.js';
import type { BatchOptions } from '../options.js';
import type { Summary } from '../summary.js';
import type { Batch, Status } from './batch.js';
import { readDocument } from './documents.js';
import { layout } from './layout.js';
import type { FileStore } from './stores.js';

/** A batch as users see it. */
export interface BatchView {
  readonly id: string;
  readonly owner: string;
  readonly status: Status;
  /** Null until the file has been read. */
  readonly total: number | null;
  readonly done: number;
  readonly options: BatchOptions;
  readonly source?: { readonly name: string; readonly etag: string };
  readonly createdAt: string;
  readonly endedAt?: string;
  readonly error?: Failure;
  readonly summary?: Summary;
  readonly resultsUrl?: string;
}

export function viewOf(batch: Batch): BatchView {
  const { id, owner, status, total = null, done, options, source, createdAt, endedAt, error } = batch;
  return {
    id,
    owner,
    status,
    total,
    done,
    options,
    source: source.inboxName === undefined ? undefined : { name: source.inboxName, etag: source.etag },
    createdAt: new Date(createdAt).toISOString(),
    endedAt: endedAt === undefined ? undefined : new Date(endedAt).toISOString(),
    error,
  };
}

/** The summary is a file: with 1,000 groups it is too large for the batch's item. */
export async function viewWithSummary(files: FileStore, batch: Batch): Promise<BatchView> {
  if (batch.status !== 'completed') return viewOf(batch);
  return { ...viewOf(batch), summary: await readDocument<Summary>(files, layout.summary(batch)) };
}
