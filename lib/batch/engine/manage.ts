import { createHash, randomBytes } from 'node:crypto';
import { KmovesError } from '../../support/errors.js';
import { MAX_FILE_BYTES } from '../../support/limits.js';
import type { BatchOptions } from '../options.js';
import { fileTooLarge } from '../read/text.js';
import { type Batch, type BatchRef, dueSteps, FORMAT, messagesFor, type SourceFile } from './batch.js';
import { removeUnder } from './documents.js';
import type { Engine, FileStore } from './engine.js';
import { layout, UPLOADS } from './layout.js';

export const ID_PATTERN = /^[0-9a-f]{32}$/;

export function randomId(): string {
  return randomBytes(16).toString('hex');
}

export function newBatch(
  given: Pick<Batch, 'id' | 'run' | 'owner' | 'options' | 'source' | 'name' | 'fingerprint'>,
  retentionDays: number,
): Batch {
  const now = Date.now();
  return {
    ...given,
    format: FORMAT,
    status: 'queued',
    createdAt: now,
    progressAt: now,
    expiresAt: Math.floor(now / 1000) + retentionDays * 86_400,
    done: 0,
    finished: new Set(),
    attempts: {},
    leases: {},
  };
}

export interface Submission {
  readonly owner: string;
  readonly options: BatchOptions;
  readonly rows: { readonly body: Uint8Array } | { readonly upload: string } | { readonly sameAs: Batch };
  readonly name?: string;
  readonly idempotencyKey?: string;
}

const digest = (data: string): string => createHash('sha256').update(data).digest('hex').slice(0, 32);

export async function submit(engine: Engine, submission: Submission, retentionDays: number): Promise<Batch> {
  const { files, batches } = engine;
  const { owner, options, rows, name, idempotencyKey } = submission;
  // The owner is part of the id, so one owner's key can never name another's batch.
  const id = idempotencyKey === undefined ? randomId() : digest(JSON.stringify([owner, idempotencyKey]));
  const ref = { id, run: randomId().slice(0, 12) };
  const source =
    'body' in rows
      ? { key: layout.body(ref), etag: await files.put(layout.body(ref), rows.body) }
      : 'upload' in rows
        ? await findUpload(files, owner, rows.upload)
        : sourceOf(rows.sameAs);
  // The bucket's ETag for one PUT is a hash of the content, whichever way it arrived.
  const fingerprint = digest(JSON.stringify([source.etag, options]));

  const batch = newBatch({ ...ref, owner, options, source, name, fingerprint }, retentionDays);
  let first: Batch | undefined;
  // The batch that was in the way may be deleted before it can be read, and then the id is free again.
  while (!first) {
    if (await batches.create(batch)) {
      await sendDueSteps(engine, batch);
      return batch;
    }
    first = await batches.get(id);
  }
  // The SDK repeats a write whose reply was lost, and then finds its own batch in the way.
  if (first.run === ref.run) await sendDueSteps(engine, first);
  else await removeUnder(files, layout.batch(ref));
  if (first.fingerprint === fingerprint) return first;
  throw new KmovesError('conflict', 'this Idempotency-Key was used with other rows or options');
}

/** Without the inbox's name, so that the new batch leaves the outbox alone. */
function sourceOf(batch: Batch): SourceFile {
  const { key, etag } = batch.source;
  if (key !== layout.body(batch)) return { key, etag };
  throw new KmovesError('conflict', "that batch's rows came in a request's body, which is not kept; send them again");
}

async function findUpload(files: FileStore, owner: string, upload: string): Promise<SourceFile> {
  const file = ID_PATTERN.test(upload) ? await files.info(layout.upload(owner, upload)) : undefined;
  if (!file) throw new KmovesError('not_found', 'no such upload: PUT the file to its URL first');
  if (file.size > MAX_FILE_BYTES) throw fileTooLarge();
  return { key: file.key, etag: file.etag };
}

/** Undefined if the batch had ended already. */
export async function cancel(engine: Engine, batch: BatchRef): Promise<Batch | undefined> {
  const cancelled = await engine.batches.end(batch, { status: 'cancelled' });
  if (cancelled) await sendDueSteps(engine, cancelled);
  return cancelled;
}

/** Stops the work first and removes the record last, so that a failed attempt can be repeated. */
export async function remove({ batches, files }: Engine, batch: Batch): Promise<void> {
  await batches.end(batch, { status: 'cancelled' });
  await removeUnder(files, layout.batch(batch));
  if (batch.source.key.startsWith(UPLOADS)) await files.remove([batch.source.key]);
  await batches.remove(batch);
}

/** The state is safely stored by now, so a failure only costs time: the schedule sends what is missing. */
export async function sendDueSteps({ queue, telemetry }: Engine, batch: Batch): Promise<void> {
  try {
    await queue.send(messagesFor(batch, dueSteps(batch)));
  } catch (error) {
    telemetry.error('could not queue the next step', error, { batchId: batch.id });
  }
}
