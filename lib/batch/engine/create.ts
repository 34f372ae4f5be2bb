import { randomBytes } from 'node:crypto';
import { type Batch, FORMAT } from './batch.js';

export const ID_PATTERN = /^[0-9a-f]{32}$/;

export function randomId(): string {
  return randomBytes(16).toString('hex');
}

export function newBatch(
  given: Pick<Batch, 'id' | 'run' | 'owner' | 'options' | 'source' | 'fingerprint'>,
  retentionDays: number,
): Batch {
  const now = Date.now();
  return {
    ...given,
    format: FORMAT,
    status: 'queued',
    createdAt: now,
    progressAt: now,
    expiresAt: Math.floor(now / 1000) + retentionDays * 86_400,
    done: 0,
    finished: new Set(),
    attempts: {},
    leases: {},
  };
}
