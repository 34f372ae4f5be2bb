import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded } from '../../batch/engine/batch.js';
import type { BatchView } from '../../batch/engine/view.js';
import type { Summary } from '../../batch/grading/summary.js';
import type { BatchOptions } from '../../batch/options.js';
import { invalid, KmovesError } from '../../support/errors.js';
import { printable } from '../../support/wording.js';
import { tell } from '../io.js';
import { type Api, send } from './api.js';
import type { RowSource, Sink } from './source.js';

const LONGEST_POLL_MS = 2000;

export async function evaluateRemotely(
  api: Api,
  source: RowSource,
  options: BatchOptions,
  { write, progress }: Sink,
): Promise<Summary> {
  const { upload, url } = await api.call<{ upload: string; url: string }>('POST', 'v1/uploads');
  await put(new URL(url), source);
  const query = new URLSearchParams({ ...(options as Record<string, string>), upload });
  let batch = await api.call<BatchView>('POST', `v1/batches?${query}`, { 'idempotency-key': randomUUID() });
  tell(`batch ${printable(batch.id)}`);

  for (let pause = 100; !hasEnded(batch); pause *= 1.3) {
    progress.show(batch.done, batch.total ? batch.done / batch.total : undefined);
    await sleep(Math.min(pause, LONGEST_POLL_MS));
    batch = await api.call<BatchView>('GET', `v1/batches/${batch.id}`);
  }
  const { summary, resultsUrl, error, status } = batch;
  if (!summary || !resultsUrl)
    throw error ? new KmovesError(error.code, printable(error.message)) : invalid(`the batch was ${status}`);
  try {
    for await (const bytes of await send({ method: 'GET', url: new URL(resultsUrl) })) write(bytes);
  } catch (cause) {
    throw invalid(
      `the download broke off (${(cause as Error).message}); the results are at /v1/batches/${batch.id}/results`,
    );
  }
  return summary;
}

/** S3 needs the length first, and a retry needs the bytes again, so they go through a file. */
async function put(url: URL, source: RowSource): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'kmoves-'));
  const file = join(folder, 'rows');
  try {
    await pipeline(source.file(), createWriteStream(file));
    const headers = { 'content-type': 'application/octet-stream', 'content-length': statSync(file).size };
    (await send({ method: 'PUT', url, headers, body: () => createReadStream(file) })).resume();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
