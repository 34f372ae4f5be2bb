import {
  CreateTableCommand,
  type CreateTableInput,
  type DynamoDBClient,
  ResourceInUseException,
  waitUntilTableExists,
} from '@aws-sdk/client-dynamodb';
import { CreateQueueCommand, GetQueueAttributesCommand, type SQSClient } from '@aws-sdk/client-sqs';

// Makes on an emulator what CloudFormation makes on AWS. No deployed function imports this.

export type TableProperties = Partial<CreateTableInput>;

export interface QueueProperties {
  readonly VisibilityTimeout?: number;
  readonly RedrivePolicy?: { readonly maxReceiveCount: number };
}

export async function ensureTable(
  client: DynamoDBClient,
  TableName: string,
  properties: TableProperties,
): Promise<void> {
  const { AttributeDefinitions, KeySchema, GlobalSecondaryIndexes, BillingMode } = properties;
  try {
    await client.send(
      new CreateTableCommand({ TableName, AttributeDefinitions, KeySchema, GlobalSecondaryIndexes, BillingMode }),
    );
  } catch (error) {
    if (!(error instanceof ResourceInUseException)) throw error;
  }
  await waitUntilTableExists({ client, minDelay: 0.02, maxDelay: 0.1, maxWaitTime: 10 }, { TableName });
}

/** Returns the queue's URL. */
export async function createQueue(
  client: SQSClient,
  QueueName: string,
  { VisibilityTimeout = 30, RedrivePolicy }: QueueProperties,
  deadLetterUrl?: string,
): Promise<string> {
  const Attributes: Record<string, string> = { VisibilityTimeout: String(VisibilityTimeout) };
  if (RedrivePolicy) {
    const target = await client.send(
      new GetQueueAttributesCommand({ QueueUrl: deadLetterUrl, AttributeNames: ['QueueArn'] }),
    );
    const { maxReceiveCount } = RedrivePolicy;
    Attributes.RedrivePolicy = JSON.stringify({ deadLetterTargetArn: target.Attributes?.QueueArn, maxReceiveCount });
  }
  return (await client.send(new CreateQueueCommand({ QueueName, Attributes }))).QueueUrl as string;
}
