import { setTimeout as sleep } from 'node:timers/promises';

const ROUNDS = 8;

/**
 * Batch calls succeed in part, under a 200. `send` returns what was left over,
 * which is sent again after a growing, jittered pause.
 */
export async function sendUntilDone<Entry>(
  entries: Entry[],
  send: (entries: Entry[]) => Promise<Entry[]>,
  signal?: AbortSignal,
): Promise<void> {
  let left = entries;
  for (let round = 0; left.length > 0; round++) {
    if (round === ROUNDS) throw new Error(`${left.length} entries of a batch call were refused ${ROUNDS} times`);
    if (round > 0) await sleep(Math.random() * 25 * 2 ** round, undefined, { signal });
    left = await send(left);
  }
}

export function inGroupsOf<Entry>(size: number, entries: readonly Entry[]): Entry[][] {
  return Array.from({ length: Math.ceil(entries.length / size) }, (_, i) => entries.slice(i * size, (i + 1) * size));
}
