import { createHash, randomBytes } from 'node:crypto';
import { KmovesError } from '../../support/errors.js';
import { type BatchOptions, inheritOptions } from '../options.js';
import { type Batch, type BatchRef, type Changed, dueSteps, FORMAT, messagesFor } from './batch.js';
import { removeUnder } from './documents.js';
import { layout } from './layout.js';
import { type Rows, sourceFor, usesUpload } from './source.js';
import type { Engine } from './stores.js';

export function randomId(): string {
  return randomBytes(16).toString('hex');
}

export function newBatch(
  given: Pick<Batch, 'id' | 'run' | 'owner' | 'options' | 'source' | 'name' | 'fingerprint' | 'from'>,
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
  /** With `from`, the changes to that batch's options. */
  readonly options: BatchOptions;
  readonly rows: Rows;
  readonly name?: string;
  readonly idempotencyKey?: string;
}

const digest = (data: string): string => createHash('sha256').update(data).digest('hex').slice(0, 32);

export async function submit(engine: Engine, submission: Submission, retentionDays: number): Promise<Batch> {
  const { files, batches, uploads } = engine;
  const { owner, options: asked, rows, name, idempotencyKey } = submission;
  // The owner is part of the id, so one owner's key can never name another's batch.
  const id = idempotencyKey === undefined ? randomId() : digest(JSON.stringify([owner, idempotencyKey]));
  const ref = { id, run: randomId().slice(0, 12) };
  const { source, options: inherited } = await sourceFor(engine, ref, owner, rows);
  const options = inheritOptions(inherited, asked);
  // The bucket's ETag for one PUT is a hash of the content, whichever way it arrived.
  // The options are hashed as they were asked for, since a repeat may come when the batch to inherit from is gone.
  const fingerprint = digest(JSON.stringify([source.etag, asked], (_, value) => value ?? false));
  const from = 'from' in rows ? rows.from : undefined;

  const wanted = newBatch({ ...ref, owner, options, source, name, fingerprint, from }, retentionDays);
  let batch: Batch | undefined;
  // The batch that was in the way may be deleted before it can be read, and then the id is free again.
  while (!batch) batch = (await batches.create(wanted)) ? wanted : await batches.get(id);
  // Only the run tells whose batch this is: the SDK repeats a write whose reply was lost, and finds its own in the way.
  const isRepeat = batch.run !== ref.run;
  if (isRepeat) await removeUnder(files, layout.batch(ref));
  if (batch.fingerprint !== fingerprint || batch.from !== from)
    throw new KmovesError('conflict', 'this Idempotency-Key was used with other rows or options');

  // The batch is stored before it joins, or a request that died in between would keep the upload with no batch to delete.
  if (usesUpload(batch) && !(await uploads.join(batch))) {
    await remove(engine, batch);
    throw new KmovesError(
      from ? 'conflict' : 'not_found',
      'the upload was deleted with its last batch; start a new one',
    );
  }
  if (!isRepeat) await sendDueSteps(engine, batch);
  return batch;
}

/** Undefined if the batch had ended already. */
export async function cancel(engine: Engine, batch: BatchRef): Promise<Changed> {
  const cancelled = await engine.batches.end(batch, { status: 'cancelled' });
  if (cancelled) await sendDueSteps(engine, cancelled);
  return cancelled;
}

/** Stops the work first and removes the record last, so that a failed attempt can be repeated. */
export async function remove({ batches, files, uploads }: Engine, batch: Batch): Promise<void> {
  await batches.end(batch, { status: 'cancelled' });
  await removeUnder(files, layout.batch(batch));
  if (usesUpload(batch) && (await uploads.leave(batch))) await files.remove([batch.source.key]);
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
