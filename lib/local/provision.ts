import { CreateTableCommand, type CreateTableInput, waitUntilTableExists } from '@aws-sdk/client-dynamodb';
import { CreateQueueCommand, GetQueueAttributesCommand } from '@aws-sdk/client-sqs';
import { dynamoClient } from '../aws/dynamodb.js';
import { sqsClient } from '../aws/step-queue.js';
import type { Endpoints } from './offline.js';
import type { Attribute, Service } from './service.js';

interface QueueProperties {
  readonly VisibilityTimeout?: number;
  readonly RedrivePolicy?: { readonly maxReceiveCount: number; readonly deadLetterTargetArn: Attribute };
}

/** Makes on the emulators what CloudFormation makes on AWS, and gives each resource's `Ref`. */
export async function provision(
  { resources }: Service,
  endpoints: Endpoints,
  bucket: string,
): Promise<Record<string, string>> {
  const dynamodb = dynamoClient({ endpoint: endpoints.dynamodb });
  const sqs = sqsClient({ endpoint: endpoints.sqs });
  const refs: Record<string, string> = {};

  async function ensureTable(TableName: string, properties: Partial<CreateTableInput>): Promise<string> {
    await dynamodb.send(new CreateTableCommand({ ...properties, TableName })).catch((error) => {
      if (error.name !== 'ResourceInUseException') throw error;
    });
    await waitUntilTableExists({ client: dynamodb, minDelay: 0.02, maxDelay: 0.1, maxWaitTime: 10 }, { TableName });
    return TableName;
  }

  async function createQueue(
    QueueName: string,
    { VisibilityTimeout = 30, RedrivePolicy }: QueueProperties,
  ): Promise<string> {
    const Attributes: Record<string, string> = { VisibilityTimeout: String(VisibilityTimeout) };
    if (RedrivePolicy) {
      const QueueUrl = refs[RedrivePolicy.deadLetterTargetArn['Fn::GetAtt'][0]];
      const target = await sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames: ['QueueArn'] }));
      Attributes.RedrivePolicy = JSON.stringify({ ...RedrivePolicy, deadLetterTargetArn: target.Attributes?.QueueArn });
    }
    return (await sqs.send(new CreateQueueCommand({ QueueName, Attributes }))).QueueUrl as string;
  }

  for (const [name, { Type, Properties }] of Object.entries(resources)) {
    if (Type === 'AWS::S3::Bucket') refs[name] = bucket;
    if (Type === 'AWS::DynamoDB::Table') refs[name] = await ensureTable(name, Properties);
    if (Type === 'AWS::SQS::Queue') refs[name] = await createQueue(name, Properties);
  }
  dynamodb.destroy();
  sqs.destroy();
  return refs;
}
