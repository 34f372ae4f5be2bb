import { DynamoDBClient, GetItemCommand } from '@aws-sdk/client-dynamodb';

const client = new DynamoDBClient({});

export async function handler() {
  await client.send(new GetItemCommand({ TableName: process.env.CACHE_TABLE, Key: { key: { S: 'none' } } }));
  return { statusCode: 200 };
}
