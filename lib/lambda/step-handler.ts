import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { parseStepMessage, redeliverIn } from '../aws/step-queue.js';
import type { Batch, BatchStep, Changed, StepMessage } from '../batch/engine/batch.js';
import { OutboxBusy } from '../batch/engine/close.js';
import { runStep } from '../batch/engine/run-step.js';
import { engine, sqs } from './engine.js';
import { type Handler, observed, telemetry } from './telemetry.js';

/** A lease runs this long past the function's timeout, for clocks that differ and writes still on their way. */
const LEASE_MARGIN_MS = 10_000;
/** A failed step comes again this soon. Left alone, its message would wait out the queue's long visibility timeout. */
const RETRY_SECONDS = 45;
/** After this many receives, a waiting step is left to the schedule, so that its message never becomes a dead letter. */
const RECEIVES_WHILE_BUSY = 5;

export type PerformStep = (batch: Batch, step: BatchStep, leaseMs: number) => Promise<Changed>;

/** Runs each message's step, and reports the messages that should come again. */
export function stepHandler(queueUrl: string, perform: PerformStep): Handler<SQSEvent, SQSBatchResponse> {
  async function shouldComeAgain({ body, attributes }: SQSRecord, leaseMs: number): Promise<boolean> {
    let message: StepMessage | undefined;
    try {
      message = parseStepMessage(body);
      const { step } = message;
      await runStep(engine, message, leaseMs, (batch) => perform(batch, step, leaseMs));
      return false;
    } catch (error) {
      const facts = { batchId: message?.id, step: message?.step };
      if (!(error instanceof OutboxBusy)) {
        telemetry.error('step failed', error, facts);
        return true;
      }
      telemetry.info('step waits for the outbox', facts);
      return Number(attributes?.ApproximateReceiveCount ?? 1) < RECEIVES_WHILE_BUSY;
    }
  }

  return observed(async ({ Records }, context) => {
    const batchItemFailures: SQSBatchResponse['batchItemFailures'] = [];
    for (const record of Records) {
      if (!(await shouldComeAgain(record, context.getRemainingTimeInMillis() + LEASE_MARGIN_MS))) continue;
      batchItemFailures.push({ itemIdentifier: record.messageId });
      await redeliverIn(sqs, queueUrl, record.receiptHandle, RETRY_SECONDS).catch((error) =>
        telemetry.warn('could not hasten a retry', { cause: error.name }),
      );
    }
    return { batchItemFailures };
  });
}
