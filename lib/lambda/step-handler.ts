import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { parseStepMessage } from '../aws/step-queue.js';
import type { Batch, BatchStep, StepMessage } from '../batch/engine/batch.js';
import { runStep } from '../batch/engine/run-step.js';
import { engine } from './engine.js';
import { type Handler, observed, telemetry } from './telemetry.js';

/** A lease runs this long past the function's timeout, for clocks that differ and writes still on their way. */
const LEASE_MARGIN_MS = 10_000;

export type PerformStep = (batch: Batch, step: BatchStep, leaseMs: number) => Promise<Batch | undefined>;

/** Runs each message's step, and reports the messages that should come again. */
export function stepHandler(perform: PerformStep): Handler<SQSEvent, SQSBatchResponse> {
  return observed(async ({ Records }, context) => {
    const batchItemFailures: SQSBatchResponse['batchItemFailures'] = [];
    for (const { messageId, body } of Records) {
      let message: StepMessage | undefined;
      try {
        message = parseStepMessage(body);
        const { step } = message;
        const leaseMs = context.getRemainingTimeInMillis() + LEASE_MARGIN_MS;
        await runStep(engine, message, leaseMs, (batch) => perform(batch, step, leaseMs));
      } catch (error) {
        telemetry.error('step failed', error, { batchId: message?.id, step: message?.step });
        batchItemFailures.push({ itemIdentifier: messageId });
      }
    }
    return { batchItemFailures };
  });
}
