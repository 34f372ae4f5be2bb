import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { type Batch, FORMAT } from '../batch/engine/batch.js';
import type { UploadStore } from '../batch/engine/stores.js';
import { tableOf } from './table.js';

// An upload's item is in the batches' table, under the upload's key. It has no owner, so no list shows it.
// `joined` and `left` are sets of the batches' runs. They only grow, so any write can be repeated.

export function uploadStore(client: DynamoDBClient, tableName: string): UploadStore {
  const table = tableOf<Batch>(client, tableName, 'id');

  async function addUnlessSealed({ source, expiresAt }: Batch, sets: string, values: object): Promise<boolean> {
    const changed = await table.update(source.key, {
      update: `SET #format = :format, #expiresAt = :expiresAt ADD ${sets}`,
      condition: 'attribute_not_exists(#sealed)',
      values: { ...values, format: FORMAT, expiresAt },
    });
    return changed !== undefined;
  }

  return {
    join: (batch) => addUnlessSealed(batch, '#joined :self', { self: new Set([batch.run]) }),

    async leave(batch) {
      // A stored batch may never have joined, as when its request died. The owner's index finds those.
      // The index alone would not do, as it may not show the newest batches yet.
      const users = new Set([batch.run]);
      for await (const other of table.query('byOwner', '#owner = :owner', { owner: batch.owner })) {
        if (other.source.key === batch.source.key) users.add(other.run);
      }
      await addUnlessSealed(batch, '#joined :users, #left :self', { users, self: new Set([batch.run]) });
      const seal = { update: 'SET #sealed = :yes', condition: '#joined = #left', values: { yes: true } };
      return (await table.update(batch.source.key, seal)) !== undefined;
    },
  };
}
