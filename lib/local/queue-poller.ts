import {
  ChangeMessageVisibilityCommand,
  DeleteMessageCommand,
  ReceiveMessageCommand,
  type SQSClient,
} from '@aws-sdk/client-sqs';
import type { SQSBatchResponse } from 'aws-lambda';

/** On AWS a failed message comes back after most of a minute. Nobody wants to wait that long locally. */
const RETRY_SECONDS = 1;

/** What Lambda's event source mapping does on AWS: waits for one message, and hands it to `invoke`. */
export async function deliverNext(
  client: SQSClient,
  QueueUrl: string,
  invoke: (event: object) => Promise<unknown>,
  abortSignal: AbortSignal,
): Promise<void> {
  const { Messages = [] } = await client.send(new ReceiveMessageCommand({ QueueUrl, WaitTimeSeconds: 10 }), {
    abortSignal,
  });
  for (const { MessageId, ReceiptHandle, Body } of Messages) {
    const event = {
      Records: [{ eventSource: 'aws:sqs', messageId: MessageId, receiptHandle: ReceiptHandle, body: Body }],
    };
    const succeeded = await invoke(event).then(
      (reply) => (reply as SQSBatchResponse).batchItemFailures.length === 0,
      () => false,
    );
    const message = { QueueUrl, ReceiptHandle };
    if (succeeded) await client.send(new DeleteMessageCommand(message), { abortSignal });
    else
      await client.send(new ChangeMessageVisibilityCommand({ ...message, VisibilityTimeout: RETRY_SECONDS }), {
        abortSignal,
      });
  }
}
