import { type Failure, failureOf, KmovesError } from '../../core/errors.js';
import { type Batch, type BatchRef, dueSteps, hasEnded, type Step, type Task, tasksFor } from './batch.js';
import { removeUnder } from './documents.js';
import { layout } from './layout.js';
import type { Engine } from './stores.js';

const MAX_ATTEMPTS = 5;

/** Does a claimed step, and returns the batch with the step recorded; undefined if the batch moved on meanwhile. */
export type Perform = (batch: Batch) => Promise<Batch | undefined>;

/**
 * Handles one message, which may be a duplicate, late or for a deleted batch.
 * Rejects only if the message should come again. `leaseMs` must outlast the caller.
 */
export async function runTask(engine: Engine, task: Task, leaseMs: number, perform: Perform): Promise<void> {
  const claimed = await engine.batches.claim(task, leaseMs);
  const changed = claimed && (await attemptStep(engine, task, claimed, perform));
  const batch = changed ?? (await currentState(engine, task));
  if (claimed && !changed) await removeLeftovers(engine, task, batch);
  // A duplicate does this too: the first delivery may have died just before.
  if (batch) await engine.queue.send(tasksFor(batch, stepsAfter(task.step, batch)));
}

async function attemptStep(engine: Engine, task: Task, batch: Batch, perform: Perform): Promise<Batch | undefined> {
  const { batches, telemetry } = engine;
  const facts = { batchId: task.id, step: task.step, attempt: batch.attempts[task.step] };
  // Closing is never given up: there is no later step to report that.
  const limit = task.step === 'close' ? Number.POSITIVE_INFINITY : MAX_ATTEMPTS;
  if (facts.attempt > limit) return fail(engine, task, gaveUp(task.step));
  try {
    const changed = await perform(batch);
    telemetry.info('step ended', { ...facts, status: changed?.status });
    return changed;
  } catch (error) {
    if (error instanceof KmovesError && task.step !== 'close') return fail(engine, task, failureOf(error));
    // Cancelling or deleting removes the files from under a running step, and that is no fault.
    const now = await currentState(engine, task);
    if (!now || !dueSteps(now).includes(task.step)) return undefined;
    if (facts.attempt < limit) {
      await batches.release(task);
      throw error;
    }
    telemetry.error('step failed for the last time', error, facts);
    return fail(engine, task, gaveUp(task.step));
  }
}

export async function fail(
  { batches, telemetry }: Engine,
  batch: BatchRef,
  error: Failure,
): Promise<Batch | undefined> {
  const failed = await batches.end(batch, { status: 'failed', error });
  if (failed) {
    telemetry.warn('batch failed', { batchId: batch.id, code: error.code });
    telemetry.count('batches_failed');
  }
  return failed;
}

function gaveUp(step: Step): Failure {
  const what = typeof step === 'number' ? `chunk ${step + 1} of the file` : `the step "${step}"`;
  return {
    code: 'internal_error',
    message: `${what} failed ${MAX_ATTEMPTS} times; the logs have the cause, under this batch's id`,
  };
}

/** The due steps of a later kind. A step's own kind was sent by the one before it. */
function stepsAfter(step: Step, batch: Batch): Step[] {
  const rank = (each: Step): number =>
    ['plan', 'chunk', 'assemble', 'close'].indexOf(typeof each === 'number' ? 'chunk' : each);
  return dueSteps(batch).filter((due) => rank(due) > rank(step));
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
