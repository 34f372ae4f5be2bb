import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { taskOfMessage } from '../aws/task-queue.js';
import type { Batch, Step, Task } from '../batch/engine/batch.js';
import { runTask } from '../batch/engine/run-task.js';
import { engine } from './engine.js';
import { type Handler, observed, telemetry } from './telemetry.js';

/** A lease runs this long past the function's timeout, for clocks that differ and writes still on their way. */
const LEASE_MARGIN_MS = 10_000;

export type PerformStep = (batch: Batch, step: Step, leaseMs: number) => Promise<Batch | undefined>;

/** Runs each message's step, and reports the messages that should come again. */
export function taskHandler(perform: PerformStep): Handler<SQSEvent, SQSBatchResponse> {
  return observed(async ({ Records }, context) => {
    const batchItemFailures: SQSBatchResponse['batchItemFailures'] = [];
    for (const { messageId, body } of Records) {
      let task: Task | undefined;
      try {
        task = taskOfMessage(body);
        const { step } = task;
        const leaseMs = context.getRemainingTimeInMillis() + LEASE_MARGIN_MS;
        await runTask(engine, task, leaseMs, (batch) => perform(batch, step, leaseMs));
      } catch (error) {
        telemetry.error('step failed', error, { batchId: task?.id, step: task?.step });
        batchItemFailures.push({ itemIdentifier: messageId });
      }
    }
    return { batchItemFailures };
  });
}
