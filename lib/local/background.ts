import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SQSBatchResponse } from 'aws-lambda';
import { Consumer } from 'sqs-consumer';
import { fileStore, s3Client } from '../aws/file-store.js';
import { sqsClient } from '../aws/step-queue.js';
import { printable } from '../support/wording.js';
import { BUCKET, type Emulators } from './emulators.js';
import type { FunctionHost } from './function-host.js';
import { InboxFolder } from './inbox-folder.js';
import { moveOutbox } from './outbox-folder.js';

/** On AWS a failed message comes back after most of a minute. Nobody wants to wait that long locally. */
const RETRY_SECONDS = 1;

export interface BackgroundOptions {
  readonly folder: string;
  readonly scheduleMs: number;
  readonly signal: AbortSignal;
}

/** Does what Lambda's pollers and EventBridge do on AWS, and joins the two folders to the bucket, until aborted. */
export async function startBackground(
  hosts: readonly FunctionHost[],
  { endpoints, refs }: Emulators,
  { folder, scheduleMs, signal }: BackgroundOptions,
): Promise<void> {
  const files = fileStore(s3Client({ endpoint: endpoints.s3 }), BUCKET);
  const sqs = sqsClient({ endpoint: endpoints.sqs });
  const complaints = new Set<string>();
  /** A trouble is met again in every round, and is told once. */
  function complain(message: string): void {
    if (!complaints.has(message) && !signal.aborted) console.error(printable(message));
    complaints.add(message);
  }
  const inbox = new InboxFolder(join(folder, 'inbox'), files, complain);
  const emptyOutbox = (): Promise<void> =>
    moveOutbox(files, join(folder, 'outbox'), complain).catch(({ message }) =>
      complain(`Could not fill the outbox: ${message}`),
    );
  let lastTurn: Promise<unknown> = Promise.resolve();
  /** The mover and the function that writes the outbox take turns. */
  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = lastTurn.then(work);
    lastTurn = turn.catch(() => {});
    return turn;
  }
  const fireSchedule = (event: object): Promise<unknown> =>
    Promise.all(hosts.filter(({ spec }) => spec.isScheduled).map((host) => host.invoke(event)));

  function poll(host: FunctionHost, queueUrl: string): void {
    const consumer = Consumer.create({
      sqs,
      queueUrl,
      waitTimeSeconds: 10,
      terminateVisibilityTimeout: RETRY_SECONDS,
      async handleMessage(message) {
        const { MessageId: messageId, ReceiptHandle: receiptHandle, Body: body } = message;
        const invoke = () => host.invoke({ Records: [{ eventSource: 'aws:sqs', messageId, receiptHandle, body }] });
        const reply = host.spec.writesOutbox ? inTurn(() => invoke().finally(emptyOutbox)) : invoke();
        const { batchItemFailures } = (await reply) as SQSBatchResponse;
        if (batchItemFailures.length > 0) throw new Error('the step asked to come again');
        return message;
      },
    });
    consumer.on('error', ({ message }) => complain(`Could not poll a queue: ${message}`)).start();
    signal.addEventListener('abort', () => consumer.stop({ abort: true }));
  }

  async function keepSchedule(): Promise<void> {
    while (!signal.aborted) {
      await inbox.copyToBucket().catch(({ message }) => complain(`Could not read the inbox: ${message}`));
      await fireSchedule({}).catch(() => {}); // Its host has reported that.
      void inTurn(emptyOutbox); // For what could not be written before. A long step must not hold up the schedule.
      await sleep(scheduleMs, undefined, { signal }).catch(() => {});
    }
  }

  // The queues' messages were lost when the server last stopped. Resending them voids every lease, so no poller runs yet.
  await fireSchedule({ queueLost: true });
  await emptyOutbox();
  for (const host of hosts) {
    for (const { resource, concurrency } of host.spec.queues) {
      // A message that waited for its turn could outlast its visibility timeout.
      for (let poller = 0; poller < (host.spec.writesOutbox ? 1 : concurrency); poller++) poll(host, refs[resource]);
    }
  }
  void keepSchedule();
}
