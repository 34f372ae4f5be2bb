import { createHash } from 'node:crypto';
import type { Case } from '../cases/case.js';
import type { Answer } from '../problems/problem.js';
import { answerTo } from './solution.js';

export const CACHE_STATUSES = ['hit', 'miss', 'skipped', 'unavailable'] as const;
export type CacheStatus = (typeof CACHE_STATUSES)[number];

/** Leaves room for the key and the other attributes in DynamoDB's 400 KB item. */
const MAX_CACHED_TEXT = 400_000;

/** Both methods answer within a bound of their own, or reject. */
export interface AnswerCache {
  get(key: string): Promise<Answer | undefined>;
  put(key: string, answer: Answer): Promise<void>;
}

/** Best effort: neither method rejects. What could not be read is left out, and what could not be written is dropped. */
export interface BulkCache {
  getMany(keys: readonly string[]): Promise<Map<string, Answer>>;
  putMany(answers: ReadonlyMap<string, Answer>): Promise<void>;
}

export function cacheKey({ problem, rule, k, text }: Case): string {
  return createHash('sha256')
    .update(`${problem.name}\n${rule ?? ''}\n${problem.version}\n${k}\n`)
    .update(text)
    .digest('hex');
}

export function fitsCache({ runs }: Answer): boolean {
  return runs.reduce((size, run) => size + run.text.length, 0) <= MAX_CACHED_TEXT;
}

/** The cache can only change the status: the answer always comes. */
export async function answerThrough(
  cache: AnswerCache | undefined,
  key: string,
  parsed: Case,
): Promise<{ answer: Answer; status: CacheStatus }> {
  if (!cache || parsed.text.length > MAX_CACHED_TEXT) return { answer: answerTo(parsed), status: 'skipped' };

  const cached = await cache.get(key).catch(() => 'unavailable' as const);
  if (typeof cached === 'object') return { answer: cached, status: 'hit' };
  const answer = answerTo(parsed);
  if (cached === 'unavailable') return { answer, status: cached };
  if (!fitsCache(answer)) return { answer, status: 'skipped' };
  try {
    await cache.put(key, answer);
    return { answer, status: 'miss' };
  } catch {
    return { answer, status: 'unavailable' };
  }
}
