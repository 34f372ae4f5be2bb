import { ConditionalCheckFailedException, type DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { DynamoDBDocument, paginateQuery, paginateScan } from '@aws-sdk/lib-dynamodb';
import { MAX_KEYS_PER_GET } from './dynamodb.js';
import { inGroupsOf, sendUntilDone } from './retry.js';

type Plain = Record<string, unknown>;

/** In an expression, `#name` is the attribute of that name unless `names` says otherwise, and `:name` is `values.name`. */
function placeholders(expressions: string, values: Plain, names: Record<string, string> = {}): object {
  const used = (sign: string): string[] =>
    [...expressions.matchAll(new RegExp(`${sign}(\\w+)`, 'g'))].map(([, name]) => name);
  const given = Object.fromEntries(used(':').map((name) => [`:${name}`, values[name]]));
  return {
    ExpressionAttributeNames: Object.fromEntries(used('#').map((name) => [`#${name}`, names[name] ?? name])),
    ExpressionAttributeValues: Object.keys(given).length > 0 ? given : undefined,
  };
}

async function unlessRefused<T>(write: Promise<T>): Promise<T | undefined> {
  try {
    return await write;
  } catch (error) {
    if (error instanceof ConditionalCheckFailedException) return undefined;
    throw error;
  }
}

export interface ConditionalUpdate {
  readonly update: string;
  readonly condition: string;
  readonly values: Plain;
  readonly names?: Record<string, string>;
}

/** A table with one string key, in plain objects. Reads by key are consistent, and every write is conditional. */
export interface Table<Row> {
  get(key: string): Promise<Row | undefined>;
  /** In any order. */
  getMany(keys: readonly string[]): Promise<Row[]>;
  /** False if the condition did not hold. */
  put(row: Row, condition: string, values: Plain): Promise<boolean>;
  /** The row as changed, or undefined if the condition did not hold. */
  update(key: string, change: ConditionalUpdate): Promise<Row | undefined>;
  delete(key: string, condition: string, values: Plain): Promise<void>;
  /** In descending order of the index's sort key. Pages are fetched as they are needed. */
  query(index: string, condition: string, values: Plain, pageSize?: number): AsyncGenerator<Row>;
  scan(): Promise<Row[]>;
}

export function tableOf<Row extends object>(plain: DynamoDBClient, TableName: string, keyName: string): Table<Row> {
  const client = DynamoDBDocument.from(plain, { marshallOptions: { removeUndefinedValues: true } });
  const keyOf = (key: string): Plain => ({ [keyName]: key });
  return {
    async get(key) {
      return (await client.get({ TableName, Key: keyOf(key), ConsistentRead: true })).Item as Row | undefined;
    },

    async getMany(keys) {
      const rows: Row[] = [];
      async function getSome(Keys: Plain[]): Promise<Plain[]> {
        const reply = await client.batchGet({ RequestItems: { [TableName]: { Keys, ConsistentRead: true } } });
        rows.push(...((reply.Responses?.[TableName] ?? []) as Row[]));
        return reply.UnprocessedKeys?.[TableName]?.Keys ?? [];
      }
      for (const group of inGroupsOf(MAX_KEYS_PER_GET, keys.map(keyOf))) await sendUntilDone(group, getSome);
      return rows;
    },

    async put(Item, condition, values) {
      const write = client.put({ TableName, Item, ConditionExpression: condition, ...placeholders(condition, values) });
      return (await unlessRefused(write)) !== undefined;
    },

    async update(key, { update, condition, values, names }) {
      const input = { TableName, Key: keyOf(key), UpdateExpression: update, ConditionExpression: condition };
      const given = placeholders(`${update} ${condition}`, values, names);
      const changed = await unlessRefused(client.update({ ...input, ...given, ReturnValues: 'ALL_NEW' }));
      return changed?.Attributes as Row | undefined;
    },

    async delete(key, condition, values) {
      const input = { TableName, Key: keyOf(key), ConditionExpression: condition };
      await unlessRefused(client.delete({ ...input, ...placeholders(condition, values) }));
    },

    async *query(IndexName, condition, values, pageSize) {
      const input = { TableName, IndexName, KeyConditionExpression: condition, ScanIndexForward: false };
      for await (const page of paginateQuery({ client, pageSize }, { ...input, ...placeholders(condition, values) }))
        yield* (page.Items ?? []) as Row[];
    },

    async scan() {
      const rows: Row[] = [];
      for await (const page of paginateScan({ client }, { TableName })) rows.push(...((page.Items ?? []) as Row[]));
      return rows;
    },
  };
}
