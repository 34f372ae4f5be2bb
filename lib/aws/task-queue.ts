import { SendMessageBatchCommand, SQSClient } from '@aws-sdk/client-sqs';
import { FORMAT, type Task } from '../batch/engine/batch.js';
import { checkFormat } from '../batch/engine/documents.js';
import type { TaskQueue } from '../batch/engine/stores.js';
import { type Connection, clientConfig } from './client-config.js';
import { inGroupsOf, sendUntilDone } from './retry.js';

const MAX_MESSAGES_PER_SEND = 10;

export function sqsClient(connection: Connection = {}): SQSClient {
  return new SQSClient({ ...clientConfig(connection), useQueueUrlAsEndpoint: false });
}

/** Chunks go to the workers' queue. The other steps take far longer, so they have a queue of their own. */
export function taskQueue(client: SQSClient, urls: { readonly work: string; readonly control: string }): TaskQueue {
  async function sendTo(QueueUrl: string, tasks: readonly Task[]): Promise<void> {
    const send = async (group: Task[]): Promise<Task[]> => {
      const Entries = group.map((task, i) => ({
        Id: String(i),
        MessageBody: JSON.stringify({ format: FORMAT, ...task }),
      }));
      const { Failed = [] } = await client.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
      return Failed.map(({ Id }) => group[Number(Id)]);
    };
    for (const group of inGroupsOf(MAX_MESSAGES_PER_SEND, tasks)) await sendUntilDone(group, send);
  }

  return {
    async send(tasks) {
      await sendTo(
        urls.work,
        tasks.filter(({ step }) => typeof step === 'number'),
      );
      await sendTo(
        urls.control,
        tasks.filter(({ step }) => typeof step !== 'number'),
      );
    },
  };
}

export function taskOfMessage(body: string): Task {
  const { format, id, run, step } = JSON.parse(body);
  checkFormat('a message', format);
  return { id, run, step };
}
