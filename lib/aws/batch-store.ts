import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { type Batch, type BatchRef, type BatchStep, type Changed, checkFormat } from '../batch/engine/batch.js';
import type { BatchStore } from '../batch/engine/stores.js';
import { type ConditionalUpdate, tableOf } from './table.js';

interface Stored extends Omit<Batch, 'finished'> {
  /** DynamoDB has no empty set. */
  readonly finished?: ReadonlySet<string>;
  /** Sorts an owner's batches by age, and is the list's cursor. */
  readonly order: string;
  /** Present until the batch is closed, which keeps the index of that name small. */
  readonly unclosed?: string;
}

const ACTIVE = '#status IN (:queued, :running)';
const UNFINISHED = 'NOT contains(#finished, :step)';
const NO_LEASE = '(attribute_not_exists(#leases.#step) OR #leases.#step < :now)';

function fromStored({ order: _, unclosed: __, finished = new Set(), ...rest }: Stored): Batch {
  checkFormat(`batch ${rest.id}`, rest.format);
  return { ...rest, finished };
}

/** TTL leaves an expired item readable for days. */
const isLive = ({ expiresAt }: Stored): boolean => expiresAt > Date.now() / 1000;

export function batchStore(client: DynamoDBClient, tableName: string): BatchStore {
  const table = tableOf<Stored>(client, tableName, 'id');

  /** Every condition names the batch's run, so that a late write cannot bring back a deleted batch. */
  async function change(
    ref: BatchRef,
    step: BatchStep | '',
    given: Partial<ConditionalUpdate> & { update: string },
  ): Promise<Changed> {
    const name = String(step);
    const common = {
      run: ref.run,
      now: Date.now(),
      queued: 'queued',
      running: 'running',
      step: name,
      steps: new Set([name]),
    };
    const stored = await table.update(ref.id, {
      update: given.update,
      condition: given.condition ? `#run = :run AND ${given.condition}` : '#run = :run',
      values: { ...common, ...given.values },
      names: { step: name },
    });
    return stored && fromStored(stored);
  }

  async function newestFirst(
    owner: string | undefined,
    before: string,
    limit: number,
  ): Promise<AsyncIterable<Stored> | Stored[]> {
    if (owner !== undefined)
      return table.query('byOwner', '#owner = :owner AND #order < :before', { owner, before }, limit + 1);
    // Only the local server without keys lists every owner; no deployed role may scan.
    return (await table.scan()).filter(({ order }) => order < before).sort((a, b) => (a.order < b.order ? 1 : -1));
  }

  return {
    create: (batch) =>
      table.put(
        { ...batch, finished: undefined, order: `${batch.createdAt}-${batch.id}`, unclosed: 'yes' },
        'attribute_not_exists(#id) OR #expiresAt <= :seconds',
        { seconds: Math.floor(Date.now() / 1000) },
      ),

    async get(id) {
      const stored = await table.get(id);
      return stored && isLive(stored) ? fromStored(stored) : undefined;
    },

    async list(owner, limit, cursor = '~') {
      const page: Stored[] = [];
      for await (const stored of await newestFirst(owner, cursor, limit)) {
        if (!isLive(stored)) continue;
        if (page.length === limit) return { batches: page.map(fromStored), cursor: page[limit - 1].order };
        page.push(stored);
      }
      return { batches: page.map(fromStored) };
    },

    async unclosed() {
      const ids: string[] = [];
      for await (const { id } of table.query('unclosed', '#unclosed = :yes', { yes: 'yes' })) ids.push(id);
      return ids;
    },

    remove: ({ id, run }) => table.delete(id, '#run = :run', { run }),

    claim(message, leaseMs) {
      const take =
        'SET #leases.#step = :until, #attempts.#step = if_not_exists(#attempts.#step, :zero) + :one, #progressAt = :now';
      const closing = message.step === 'close';
      return change(message, message.step, {
        update: closing ? take : `${take}, #status = :running`,
        condition: `${closing ? 'attribute_exists(#endedAt)' : ACTIVE} AND ${UNFINISHED} AND ${NO_LEASE}`,
        values: { until: Date.now() + leaseMs, zero: 0, one: 1 },
      });
    },

    async release(message) {
      await change(message, message.step, { update: 'REMOVE #leases.#step' });
    },

    finishPlan: (batch, total, chunks) =>
      change(batch, 'plan', {
        update: 'SET #total = :total, #chunks = :chunks, #progressAt = :now ADD #finished :steps',
        condition: `${ACTIVE} AND ${UNFINISHED}`,
        values: { total, chunks },
      }),

    // The chunk's lease and attempts are removed, which keeps the item small, and so each write cheap.
    finishChunk: (batch, index, rows) =>
      change(batch, index, {
        update: 'SET #progressAt = :now ADD #finished :steps, #done :rows REMOVE #leases.#step, #attempts.#step',
        condition: `${ACTIVE} AND ${UNFINISHED}`,
        values: { rows },
      }),

    end: (batch, ending) =>
      change(batch, '', {
        update: `SET #status = :status, #endedAt = :now, #progressAt = :now${'error' in ending ? ', #error = :error' : ''}`,
        condition: ACTIVE,
        values: { ...ending },
      }),

    finishClose: (batch) => change(batch, 'close', { update: 'ADD #finished :steps REMOVE #unclosed' }),

    noteRevival: (batch) =>
      change(batch, '', {
        update: 'SET #revivedAt = :now',
        condition: batch.revivedAt === undefined ? 'attribute_not_exists(#revivedAt)' : '#revivedAt = :seen',
        values: { seen: batch.revivedAt },
      }),

    forgetClaims: (batch) =>
      change(batch, '', { update: 'SET #leases = :none, #attempts = :none, #progressAt = :now', values: { none: {} } }),
  };
}
