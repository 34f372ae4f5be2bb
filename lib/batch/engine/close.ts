import { printable } from '../../support/wording.js';
import type { Batch, Changed } from './batch.js';
import { DOCUMENT_FORMAT } from './documents.js';
import { layout } from './layout.js';
import { writeOutbox } from './outbox.js';
import { removeLeftovers } from './run-step.js';
import type { Engine, MarkerStore } from './stores.js';
import { viewWithSummary } from './view.js';

/** An older version's results are still being written to the outbox. That is no fault: the step only has to wait. */
export class OutboxBusy extends Error {}

/** However a batch ended: reports it to the outbox if it came from the inbox, and removes its working files. */
export async function close(engine: Engine, markers: MarkerStore, batch: Batch, leaseMs: number): Promise<Changed> {
  const name = batch.source.inboxName;
  if (name !== undefined && batch.error?.code === 'source_changed') {
    // The file that is in the inbox now gets a batch of its own, even if it is this version again.
    await markers.forgetVersion(name, batch.id);
  } else if (name !== undefined) {
    const lock = await markers.lockOutbox(name, batch.id, leaseMs);
    if (lock === 'busy') throw new OutboxBusy();
    try {
      if (lock === 'locked') await publish(engine, name, batch);
    } finally {
      await markers.unlockOutbox(name, batch.id);
    }
  }
  await removeLeftovers(engine, batch, batch);
  return engine.batches.finishClose(batch);
}

async function publish({ files, telemetry }: Engine, name: string, batch: Batch): Promise<void> {
  const view = await viewWithSummary(files, batch);
  const results = batch.status === 'completed' ? files.read(layout.results(batch)) : undefined;
  const summary = `${JSON.stringify({ format: DOCUMENT_FORMAT, ...view }, null, 2)}\n`;
  const { fault } = await writeOutbox(files, name, summary, results);

  // These come before the step is recorded as finished, so a fault can repeat a report but cannot lose one.
  if (typeof view.summary?.score === 'number') telemetry.measure('inbox_score', view.summary.score);
  if (batch.status !== 'cancelled' && fault) {
    telemetry.warn(`an inbox file could not be graded, as ${fault}`, { batchId: batch.id, name: printable(name) });
    telemetry.count('inbox_failures');
  }
}
