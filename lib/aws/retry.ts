import { ExponentialBackoff, handleWhenResult, retry } from 'cockatiel';

const RETRIES = 7;

const backoff = new ExponentialBackoff({ initialDelay: 25, maxDelay: 3200 });
const someAreLeft = handleWhenResult((left) => left !== 0);
const whileSomeAreLeft = retry(someAreLeft, { maxAttempts: RETRIES, backoff });

/** Batch calls succeed in part, under a 200. `send` returns what was left over, which is sent again after a pause. */
export async function sendUntilDone<Entry>(
  entries: Entry[],
  send: (entries: Entry[]) => Promise<Entry[]>,
  signal?: AbortSignal,
): Promise<void> {
  let left = entries;
  await whileSomeAreLeft.execute(async () => {
    left = await send(left);
    return left.length;
  }, signal);
  if (left.length > 0) throw new Error(`${left.length} entries of a batch call were refused again and again`);
}

export function inGroupsOf<Entry>(size: number, entries: readonly Entry[]): Entry[][] {
  return Array.from({ length: Math.ceil(entries.length / size) }, (_, i) => entries.slice(i * size, (i + 1) * size));
}
