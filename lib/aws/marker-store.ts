import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { checkFormat, FORMAT } from '../batch/engine/batch.js';
import type { Marker, MarkerStore } from '../batch/engine/stores.js';
import { tableOf } from './table.js';

interface Stored extends Marker {
  readonly format: number;
  /** The batch that is writing this name's outbox files, and until when it may. */
  readonly writer?: string;
  readonly writingUntil?: number;
}

const IS_NEWEST = '#batchId = :batchId';

export function markerStore(client: DynamoDBClient, tableName: string): MarkerStore {
  const table = tableOf<Stored>(client, tableName, 'name');
  return {
    async getMany(names) {
      const markers = await table.getMany(names);
      for (const { format } of markers) checkFormat('an inbox marker', format);
      return new Map(markers.map((marker) => [marker.name, marker]));
    },

    // A put would erase the lock of an older batch that is still writing the outbox, so this is an update.
    async replace(marker, previous) {
      const replaced = await table.update(marker.name, {
        update: 'SET #format = :format, #etag = :etag, #batchId = :batchId, #started = :started',
        condition: previous ? '#batchId = :previous' : 'attribute_not_exists(#name)',
        values: { ...marker, format: FORMAT, previous: previous?.batchId },
      });
      return replaced !== undefined;
    },

    async markStarted(name, batchId) {
      await table.update(name, { update: 'SET #started = :yes', condition: IS_NEWEST, values: { batchId, yes: true } });
    },

    async forgetVersion(name, batchId) {
      await table.update(name, { update: 'REMOVE #etag', condition: IS_NEWEST, values: { batchId } });
    },

    async lockOutbox(name, batchId, leaseMs) {
      const locked = await table.update(name, {
        update: 'SET #writer = :batchId, #writingUntil = :until',
        condition: `${IS_NEWEST} AND (attribute_not_exists(#writer) OR #writer = :batchId OR #writingUntil < :now)`,
        values: { batchId, now: Date.now(), until: Date.now() + leaseMs },
      });
      if (locked) return 'locked';
      return (await table.get(name))?.batchId === batchId ? 'busy' : 'superseded';
    },

    async unlockOutbox(name, batchId) {
      const update = 'REMOVE #writer, #writingUntil';
      await table.update(name, { update, condition: '#writer = :batchId', values: { batchId } });
    },
  };
}
