import pMap from 'p-map';
import { type Batch, type Changed, dueSteps, hasEnded, messagesFor } from './batch.js';
import { fail } from './run-step.js';
import type { Engine } from './stores.js';

/** Resending is harmless but not free, and a quiet batch may only be waiting behind others. */
const STALLED_AFTER_MS = 4 * 60_000;
const ABANDONED_AFTER_MS = 24 * 3_600_000;

/** Resends the missing steps of stalled batches. With `queueLost`, no message or claimant is left to wait for. */
export async function reviveStalled(engine: Engine, queueLost: boolean): Promise<void> {
  const visit = async (id: string): Promise<void> => {
    const batch = await engine.batches.get(id);
    const revived = batch && (queueLost ? await engine.batches.forgetClaims(batch) : await ifStalled(engine, batch));
    if (!revived) return;
    const idle = dueSteps(revived).filter((step) => (revived.leases[step] ?? 0) < Date.now());
    await engine.queue.send(messagesFor(revived, idle));
    engine.telemetry.info('batch revived', { batchId: id, steps: idle.length });
  };
  await pMap(await engine.batches.unclosed(), visit, { concurrency: 16, stopOnError: false });
}

async function ifStalled(engine: Engine, batch: Batch): Promise<Changed> {
  const now = Date.now();
  if (!hasEnded(batch) && now - batch.progressAt > ABANDONED_AFTER_MS) {
    return fail(engine, batch, { code: 'internal_error', message: 'no worker has taken up the batch for 24 hours' });
  }
  const quietSince = Math.max(batch.progressAt, batch.revivedAt ?? 0);
  return now - quietSince > STALLED_AFTER_MS ? engine.batches.noteRevival(batch) : undefined;
}
