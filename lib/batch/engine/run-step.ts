import { type Failure, failureOf, KmovesError } from '../../support/errors.js';
import {
  type Batch,
  type BatchRef,
  type Changed,
  dueSteps,
  hasEnded,
  messagesAfter,
  type StepMessage,
} from './batch.js';
import { removeUnder } from './documents.js';
import { layout } from './layout.js';
import type { Engine } from './stores.js';

const MAX_ATTEMPTS = 5;

/** Does a claimed step, and returns the batch with the step recorded; undefined if the batch moved on meanwhile. */
export type Perform = (batch: Batch) => Promise<Changed>;

/**
 * Handles one message, which may be a duplicate, late or for a deleted batch.
 * Rejects only if the message should come again. `leaseMs` must outlast the caller.
 */
export async function runStep(engine: Engine, message: StepMessage, leaseMs: number, perform: Perform): Promise<void> {
  const claimed = await engine.batches.claim(message, leaseMs);
  const changed = claimed && (await attemptStep(engine, message, claimed, perform));
  const batch = changed ?? (await currentState(engine, message));
  if (claimed && !changed) await removeLeftovers(engine, message, batch);
  // A repeated message also queues the next steps, as the first delivery may have died before it queued them.
  if (batch) await engine.queue.send(messagesAfter(message.step, batch));
}

async function attemptStep(engine: Engine, message: StepMessage, batch: Batch, perform: Perform): Promise<Changed> {
  const { batches, telemetry } = engine;
  const facts = { batchId: message.id, step: message.step, attempt: batch.attempts[message.step] };
  // Closing is retried without limit, since closing is how a failure would be reported.
  const limit = message.step === 'close' ? Number.POSITIVE_INFINITY : MAX_ATTEMPTS;
  if (facts.attempt > limit) return fail(engine, message, gaveUp(message));
  try {
    const changed = await perform(batch);
    telemetry.info('step ended', { ...facts, status: changed?.status });
    return changed;
  } catch (error) {
    if (error instanceof KmovesError && message.step !== 'close') return fail(engine, message, failureOf(error));
    // Cancelling or deleting removes the files from under a running step, and that is no fault.
    const now = await currentState(engine, message);
    if (!now || !dueSteps(now).includes(message.step)) return undefined;
    if (facts.attempt < limit) {
      await batches.release(message);
      throw error;
    }
    telemetry.error('step failed for the last time', error, facts);
    return fail(engine, message, gaveUp(message));
  }
}

export async function fail({ batches, telemetry }: Engine, batch: BatchRef, error: Failure): Promise<Changed> {
  const failed = await batches.end(batch, { status: 'failed', error });
  if (failed) {
    telemetry.warn('batch failed', { batchId: batch.id, code: error.code });
    telemetry.count('batches_failed');
  }
  return failed;
}

function gaveUp({ step }: StepMessage): Failure {
  const what = typeof step === 'number' ? `chunk ${step + 1} of the file` : `the step "${step}"`;
  return {
    code: 'internal_error',
    message: `${what} failed ${MAX_ATTEMPTS} times; the logs have the cause, under this batch's id`,
  };
}

async function currentState({ batches }: Engine, { id, run }: BatchRef): Promise<Batch | undefined> {
  const batch = await batches.get(id);
  return batch?.run === run ? batch : undefined;
}

/** Removes the files that nobody will read, given the batch's state: undefined if it was deleted. */
export async function removeLeftovers({ files }: Engine, ref: BatchRef, batch: Batch | undefined): Promise<void> {
  if (batch && !hasEnded(batch)) return;
  await removeUnder(files, batch?.status === 'completed' ? layout.work(ref) : layout.batch(ref));
}
