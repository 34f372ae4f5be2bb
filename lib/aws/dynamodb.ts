import { type AttributeValue, BatchGetItemCommand, DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { type Connection, clientConfig } from './client-config.js';
import { sendUntilDone } from './retry.js';

export type Item = Record<string, AttributeValue>;

export const MAX_KEYS_PER_GET = 100;

export function dynamoClient(connection: Connection = {}): DynamoDBClient {
  return new DynamoDBClient(clientConfig(connection));
}

/** Calls `onItem` for each item found, in any order. Requires: at most 100 keys, all different. */
export function getItems(
  client: DynamoDBClient,
  table: string,
  keys: Item[],
  onItem: (item: Item) => void,
  abortSignal?: AbortSignal,
): Promise<void> {
  const get = async (Keys: Item[]): Promise<Item[]> => {
    const command = new BatchGetItemCommand({ RequestItems: { [table]: { Keys, ConsistentRead: true } } });
    const { Responses, UnprocessedKeys } = await client.send(command, { abortSignal });
    Responses?.[table]?.forEach(onItem);
    return UnprocessedKeys?.[table]?.Keys ?? [];
  };
  return sendUntilDone(keys, get, abortSignal);
}
