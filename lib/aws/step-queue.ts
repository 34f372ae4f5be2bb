import { ChangeMessageVisibilityCommand, SendMessageBatchCommand, SQSClient } from '@aws-sdk/client-sqs';
import { checkFormat, FORMAT, type StepMessage } from '../batch/engine/batch.js';
import type { StepQueue } from '../batch/engine/stores.js';
import { type Connection, requestHandler } from './client-config.js';
import { inGroupsOf, sendUntilDone } from './retry.js';

const MAX_MESSAGES_PER_SEND = 10;

export function sqsClient(connection: Connection = {}): SQSClient {
  return new SQSClient({ ...connection, requestHandler, useQueueUrlAsEndpoint: false });
}

/** Chunks go to the workers' queue. The other steps take far longer, so they have a queue of their own. */
export function stepQueue(client: SQSClient, urls: { readonly work: string; readonly control: string }): StepQueue {
  async function sendTo(QueueUrl: string, messages: readonly StepMessage[]): Promise<void> {
    const send = async (group: StepMessage[]): Promise<StepMessage[]> => {
      const Entries = group.map((message, i) => ({
        Id: String(i),
        MessageBody: JSON.stringify({ format: FORMAT, ...message }),
      }));
      const { Failed = [] } = await client.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
      return Failed.map(({ Id }) => group[Number(Id)]);
    };
    for (const group of inGroupsOf(MAX_MESSAGES_PER_SEND, messages)) await sendUntilDone(group, send);
  }

  return {
    async send(messages) {
      const chunks = messages.filter(({ step }) => typeof step === 'number');
      const others = messages.filter(({ step }) => typeof step !== 'number');
      await sendTo(urls.work, chunks);
      await sendTo(urls.control, others);
    },
  };
}

/** Puts a message that was received back on its queue after `seconds`. */
export async function redeliverIn(
  client: SQSClient,
  QueueUrl: string,
  ReceiptHandle: string,
  seconds: number,
): Promise<void> {
  await client.send(new ChangeMessageVisibilityCommand({ QueueUrl, ReceiptHandle, VisibilityTimeout: seconds }));
}

export function parseStepMessage(body: string): StepMessage {
  const { format, id, run, step } = JSON.parse(body);
  checkFormat('a message', format);
  return { id, run, step };
}
