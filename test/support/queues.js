import { DeleteMessageCommand, GetQueueAttributesCommand, ReceiveMessageCommand } from '@aws-sdk/client-sqs';

/** Takes every waiting message off a queue, and gives their bodies. */
export async function takeMessages(sqs, QueueUrl) {
  const bodies = [];
  for (;;) {
    const { Messages = [] } = await sqs.send(
      new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10, WaitTimeSeconds: 0 }),
    );
    await Promise.all(
      Messages.map(({ ReceiptHandle }) => sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }))),
    );
    bodies.push(...Messages.map(({ Body }) => Body));
    if (Messages.length < 10) return bodies;
  }
}

/** No message waits, and none is being handled. */
export async function isEmpty(sqs, QueueUrl) {
  const AttributeNames = ['ApproximateNumberOfMessages', 'ApproximateNumberOfMessagesNotVisible'];
  const { Attributes } = await sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames }));
  return AttributeNames.every((name) => Attributes[name] === '0');
}
