import {
  ConditionalCheckFailedException,
  DeleteItemCommand,
  type DynamoDBClient,
  GetItemCommand,
  PutItemCommand,
  paginateQuery,
  paginateScan,
  UpdateItemCommand,
} from '@aws-sdk/client-dynamodb';
import { marshall, unmarshall } from '@aws-sdk/util-dynamodb';
import { getItems, type Item, MAX_KEYS_PER_GET } from './dynamodb.js';
import { inGroupsOf } from './retry.js';

type Plain = Record<string, unknown>;

const toItem = (plain: object): Item => marshall(plain, { removeUndefinedValues: true });

/** In an expression, `#name` is the attribute of that name unless `names` says otherwise, and `:name` is `values.name`. */
function placeholders(expressions: string, values: Plain, names: Record<string, string> = {}): object {
  const used = (sign: string): string[] =>
    [...expressions.matchAll(new RegExp(`${sign}(\\w+)`, 'g'))].map(([, name]) => name);
  const given = Object.fromEntries(used(':').map((name) => [`:${name}`, values[name]]));
  return {
    ExpressionAttributeNames: Object.fromEntries(used('#').map((name) => [`#${name}`, names[name] ?? name])),
    ExpressionAttributeValues: Object.keys(given).length > 0 ? toItem(given) : undefined,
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
export class Table<Row extends object> {
  constructor(
    private readonly client: DynamoDBClient,
    private readonly TableName: string,
    private readonly keyName: string,
  ) {}

  async get(key: string): Promise<Row | undefined> {
    const { Item } = await this.client.send(new GetItemCommand({ ...this.address(key), ConsistentRead: true }));
    return Item && (unmarshall(Item) as Row);
  }

  async getMany(keys: readonly string[]): Promise<Row[]> {
    const rows: Row[] = [];
    for (const group of inGroupsOf(MAX_KEYS_PER_GET, keys)) {
      const items = group.map((key) => this.address(key).Key);
      await getItems(this.client, this.TableName, items, (item) => rows.push(unmarshall(item) as Row));
    }
    return rows;
  }

  async put(row: Row, condition: string, values: Plain): Promise<boolean> {
    const input = { TableName: this.TableName, Item: toItem(row), ConditionExpression: condition };
    const write = this.client.send(new PutItemCommand({ ...input, ...placeholders(condition, values) }));
    return (await unlessRefused(write)) !== undefined;
  }

  async update(key: string, { update, condition, values, names }: ConditionalUpdate): Promise<Row | undefined> {
    const command = new UpdateItemCommand({
      ...this.address(key),
      ...placeholders(`${update} ${condition}`, values, names),
      UpdateExpression: update,
      ConditionExpression: condition,
      ReturnValues: 'ALL_NEW',
    });
    const changed = (await unlessRefused(this.client.send(command)))?.Attributes;
    return changed && (unmarshall(changed) as Row);
  }

  async delete(key: string, condition: string, values: Plain): Promise<void> {
    const input = { ...this.address(key), ConditionExpression: condition, ...placeholders(condition, values) };
    await unlessRefused(this.client.send(new DeleteItemCommand(input)));
  }

  /** In descending order of the index's sort key. Pages are fetched as they are needed. */
  async *query(IndexName: string, condition: string, values: Plain, pageSize?: number): AsyncGenerator<Row> {
    const { client, TableName } = this;
    const input = { TableName, IndexName, KeyConditionExpression: condition, ScanIndexForward: false };
    for await (const page of paginateQuery({ client, pageSize }, { ...input, ...placeholders(condition, values) })) {
      for (const item of page.Items ?? []) yield unmarshall(item) as Row;
    }
  }

  async scan(): Promise<Row[]> {
    const rows: Row[] = [];
    for await (const page of paginateScan({ client: this.client }, { TableName: this.TableName })) {
      for (const item of page.Items ?? []) rows.push(unmarshall(item) as Row);
    }
    return rows;
  }

  private address(key: string): { TableName: string; Key: Item } {
    return { TableName: this.TableName, Key: { [this.keyName]: { S: key } } };
  }
}
