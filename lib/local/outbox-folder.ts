import { createReadStream, statSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { keysUnder } from '../batch/engine/documents.js';
import { LAST_GOOD, OUTBOX, SUMMARY_SUFFIX } from '../batch/engine/layout.js';
import { CHECKS_NOTHING, type OutboxStore, outboxPair, writeOutbox } from '../batch/engine/outbox.js';
import type { FileStore } from '../batch/engine/stores.js';
import { printable } from '../support/wording.js';

function folderStore(folder: string): OutboxStore {
  const pathOf = (key: string): string => join(folder, key.slice(OUTBOX.length));
  return {
    info: async (key) => statSync(pathOf(key), { throwIfNoEntry: false }),
    async *read(key) {
      yield* createReadStream(pathOf(key));
    },
    async putStream(key, body) {
      const draft = join(dirname(pathOf(key)), '.draft');
      await mkdir(dirname(draft), { recursive: true });
      await writeFile(draft, body);
      await rename(draft, pathOf(key));
    },
    async remove(keys) {
      for (const key of keys) await rm(pathOf(key), { force: true });
    },
  };
}

/**
 * Moves what is complete in the bucket's `outbox/` to a plain folder.
 * Requires: nothing writes to the outbox meanwhile.
 */
export async function moveOutbox(files: FileStore, folder: string, complain: (message: string) => void): Promise<void> {
  const keys = new Set(await keysUnder(files, OUTBOX));

  /** The bucket has a last good pair only if an earlier move failed. It reaches the folder first, as it would have then. */
  async function move(name: string): Promise<void> {
    const pairs = [outboxPair(`${name}${LAST_GOOD}`), outboxPair(name)];
    for (const { summary, results } of pairs.filter((pair) => keys.has(pair.summary))) {
      const lines = keys.has(results) ? files.read(results) : undefined;
      const { fault } = await writeOutbox(folderStore(folder), name, await text(files.read(summary)), lines);
      // The function logs the other faults. It cannot see this one, as the last good version has left the bucket.
      if (fault === CHECKS_NOTHING)
        console.error(`warning: an inbox file could not be graded, as ${fault}: ${printable(name)}`);
      await files.remove([summary]);
      await files.remove([results]);
    }
  }

  // Results and a summary that cannot be written stay in the bucket, and are tried again at the next move.
  for (const key of [...keys].filter((each) => each.endsWith(SUMMARY_SUFFIX))) {
    const name = key.slice(OUTBOX.length, -SUMMARY_SUFFIX.length);
    if (!name.endsWith(LAST_GOOD))
      await move(name).catch((error) => complain(`Could not write ${key}: ${error.message}`));
  }
}
