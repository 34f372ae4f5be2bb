import type { Telemetry } from '../../support/telemetry.js';
import { printable } from '../../support/wording.js';
import { isOutage } from '../grading/summary.js';
import { type Batch, FORMAT } from './batch.js';
import type { Engine, MarkerStore } from './engine.js';
import { layout, OUTBOX, RESULTS_SUFFIX, SUMMARY_SUFFIX } from './layout.js';
import { removeLeftovers } from './run-step.js';
import { type BatchView, viewWithSummary } from './view.js';

/** An older version's results are still being written to the outbox. That is no fault: the step only has to wait. */
export class OutboxBusy extends Error {}

/** However a batch ended: reports it to the outbox if it came from the inbox, and removes its working files. */
export async function close(
  engine: Engine,
  markers: MarkerStore,
  batch: Batch,
  leaseMs: number,
): Promise<Batch | undefined> {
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

/** The old summary is removed first and the new one is written last, so a summary always describes the results beside it. */
async function publish({ files, telemetry }: Engine, name: string, batch: Batch): Promise<void> {
  const results = `${OUTBOX}${name}${RESULTS_SUFFIX}`;
  const summary = `${OUTBOX}${name}${SUMMARY_SUFFIX}`;
  const view = await viewWithSummary(files, batch);
  await files.remove([summary]);
  if (batch.status === 'completed') await files.putStream(results, files.read(layout.results(batch)));
  else await files.remove([results]);
  await files.put(summary, `${JSON.stringify({ format: FORMAT, ...view }, null, 2)}\n`);
  report(telemetry, name, view);
}

/** Comes before the step is recorded as finished, so a fault can repeat a report but cannot lose one. */
function report(telemetry: Telemetry, name: string, { id, status, summary }: BatchView): void {
  if (typeof summary?.score === 'number') telemetry.measure('inbox_score', summary.score);
  const hasNoGradedRow = summary && summary.errors + (summary.failedRequests ?? 0) === summary.total;
  if (status === 'failed' || hasNoGradedRow || (summary && isOutage(summary))) {
    telemetry.warn('an inbox file could not be graded', { batchId: id, name: printable(name) });
    telemetry.count('inbox_failures');
  }
}
