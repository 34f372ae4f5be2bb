import { BatchWriteItemCommand, type DynamoDBClient, type WriteRequest } from '@aws-sdk/client-dynamodb';
import pMap from 'p-map';
import type { BulkCache } from '../answers/cache.js';
import type { Answer } from '../problems/problem.js';
import type { Telemetry } from '../support/telemetry.js';
import { fromCacheItem, toCacheItem } from './cache-item.js';
import { getItems, type Item, MAX_KEYS_PER_GET } from './dynamodb.js';
import { inGroupsOf, sendUntilDone } from './retry.js';

const MAX_ITEMS_PER_WRITE = 25;
const CALLS_AT_ONCE = 4;
/** For all of a chunk's reads, and for all its writes. Together they stay well inside a worker's timeout. */
const READ_BUDGET_MS = 10_000;
const WRITE_BUDGET_MS = 20_000;

export function bulkCache(client: DynamoDBClient, table: string, telemetry: Telemetry): BulkCache {
  /** Gives up at the first failure, or when the time is spent. */
  async function bestEffort<Group>(
    groups: Group[],
    budgetMs: number,
    send: (group: Group, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const signal = AbortSignal.timeout(budgetMs);
    let failure: Error | undefined;
    const sendUnlessFailed = async (group: Group): Promise<void> => {
      if (failure) return;
      await send(group, signal).catch((error) => {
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
      const keep = (item: Item): void => {
        const answer = fromCacheItem(item);
        if (answer) found.set(item.key.S as string, answer);
      };
      const groups = inGroupsOf(
        MAX_KEYS_PER_GET,
        keys.map((key) => ({ key: { S: key } })),
      );
      await bestEffort(groups, READ_BUDGET_MS, (group, signal) => getItems(client, table, group, keep, signal));
      telemetry.count('cache_hit', found.size);
      telemetry.count('cache_miss', keys.length - found.size);
      return found;
    },
    putMany(answers) {
      const requests = [...answers].map(
        ([key, answer]): WriteRequest => ({ PutRequest: { Item: toCacheItem(key, answer) } }),
      );
      return bestEffort(inGroupsOf(MAX_ITEMS_PER_WRITE, requests), WRITE_BUDGET_MS, (group, signal) =>
        sendUntilDone(group, (left) => write(left, signal), signal),
      );
    },
  };
}
