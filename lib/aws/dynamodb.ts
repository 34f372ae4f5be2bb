import { type AttributeValue, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { type Connection, requestHandler } from './client-config.js';

export type Item = Record<string, AttributeValue>;

export const MAX_KEYS_PER_GET = 100;

export function dynamoClient(connection: Connection = {}): DynamoDBClient {
  return new DynamoDBClient({ ...connection, requestHandler });
}
