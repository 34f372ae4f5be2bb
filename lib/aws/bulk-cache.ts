import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  type DynamoDBClient,
  type WriteRequest,
} from '@aws-sdk/client-dynamodb';
import pMap from 'p-map';
import type { BulkCache } from '../answers/cache.js';
import type { Answer } from '../problems/problem.js';
import type { Telemetry } from '../support/telemetry.js';
import { fromCacheItem, toCacheItem } from './cache-item.js';
import { type Item, MAX_KEYS_PER_GET } from './dynamodb.js';
import { inGroupsOf, sendUntilDone } from './retry.js';

const MAX_ITEMS_PER_WRITE = 25;
const CALLS_AT_ONCE = 4;
/** For all of a chunk's reads, and for all its writes. Together they stay well inside a worker's timeout. */
const READ_BUDGET_MS = 10_000;
const WRITE_BUDGET_MS = 20_000;

/** Gives the entries that DynamoDB left over. */
type Send<Entry> = (entries: Entry[], signal: AbortSignal) => Promise<Entry[]>;

export function bulkCache(client: DynamoDBClient, table: string, telemetry: Telemetry): BulkCache {
  /** Sends the entries in groups. Gives up at the first failure, or when the time is spent. */
  async function bestEffort<Entry>(groups: Entry[][], budgetMs: number, send: Send<Entry>): Promise<void> {
    const signal = AbortSignal.timeout(budgetMs);
    let failure: Error | undefined;
    const sendUnlessFailed = async (group: Entry[]): Promise<void> => {
      if (failure) return;
      await sendUntilDone(group, (left) => send(left, signal), signal).catch((error) => {
        failure ??= error;
      });
    };
    await pMap(groups, sendUnlessFailed, { concurrency: CALLS_AT_ONCE });
    if (!failure) return;
    telemetry.warn('cache given up for this chunk', { cause: failure.name });
    telemetry.count('cache_unavailable');
  }

  async function write(requests: WriteRequest[], abortSignal: AbortSignal): Promise<WriteRequest[]> {
    const command = new BatchWriteItemCommand({ RequestItems: { [table]: requests } });
    return (await client.send(command, { abortSignal })).UnprocessedItems?.[table] ?? [];
  }

  return {
    async getMany(keys) {
      const found = new Map<string, Answer>();
      const read: Send<Item> = async (Keys, abortSignal) => {
        const command = new BatchGetItemCommand({ RequestItems: { [table]: { Keys, ConsistentRead: true } } });
        const { Responses, UnprocessedKeys } = await client.send(command, { abortSignal });
        for (const item of Responses?.[table] ?? []) {
          const answer = fromCacheItem(item);
          if (answer) found.set(item.key.S as string, answer);
        }
        return UnprocessedKeys?.[table]?.Keys ?? [];
      };
      const wanted = keys.map((key): Item => ({ key: { S: key } }));
      await bestEffort(inGroupsOf(MAX_KEYS_PER_GET, wanted), READ_BUDGET_MS, read);
      telemetry.count('cache_hit', found.size);
      telemetry.count('cache_miss', keys.length - found.size);
      return found;
    },
    putMany(answers) {
      const requests = [...answers].map(([key, answer]) => ({ PutRequest: { Item: toCacheItem(key, answer) } }));
      return bestEffort(inGroupsOf<WriteRequest>(MAX_ITEMS_PER_WRITE, requests), WRITE_BUDGET_MS, write);
    },
  };
}
