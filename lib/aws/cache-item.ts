import { createHash } from 'node:crypto';
import type { Answer } from '../problems/problem.js';
import type { Item } from './dynamodb.js';

const FORMAT = '1';
const TTL_SECONDS = 30 * 86_400;

/** Covers the key too, so an answer that strays to another key is refused. */
function checksum(key: string, answer: string): string {
  return createHash('sha256').update(key).update(answer).digest('base64url');
}

export function toCacheItem(key: string, { runs, moves }: Answer): Item {
  const answer = JSON.stringify({ runs, moves });
  return {
    key: { S: key },
    format: { N: FORMAT },
    answer: { S: answer },
    checksum: { S: checksum(key, answer) },
    expiresAt: { N: String(Math.floor(Date.now() / 1000) + TTL_SECONDS) },
  };
}

/** Undefined if the item is damaged, of another format, or expired: TTL leaves items readable for days. */
export function fromCacheItem(item: Item | undefined): Answer | undefined {
  const key = item?.key?.S;
  const answer = item?.answer?.S;
  if (key === undefined || answer === undefined || item?.format?.N !== FORMAT) return undefined;
  const isLive = Number(item.expiresAt?.N) > Date.now() / 1000;
  return isLive && item.checksum?.S === checksum(key, answer) ? JSON.parse(answer) : undefined;
}
