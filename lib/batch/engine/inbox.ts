import pMap from 'p-map';
import { printable } from '../../support/wording.js';
import type { BatchOptions } from '../options.js';
import { INBOX } from './layout.js';
import { cancel, newBatch, randomId, sendDueSteps } from './lifecycle.js';
import { whyNoOutbox } from './outbox.js';
import type { Engine, FileInfo, Marker, MarkerStore } from './stores.js';

const INBOX_OWNER = 'inbox';
/** The S3 console stores folders as objects, and Amazon Bedrock writes a manifest beside a job's results. */
const HOLDS_NO_ROWS = /\/(manifest\.json\.out)?$/;

export interface Inbox {
  readonly markers: MarkerStore;
  readonly options: BatchOptions;
  readonly retentionDays: number;
}

/** Starts one batch for each new or changed file, however many runs overlap or die. */
export async function scanInbox(engine: Engine, inbox: Inbox): Promise<void> {
  const nameOf = ({ key }: FileInfo): string => key.slice(INBOX.length);
  for await (const page of engine.files.list(INBOX)) {
    const files = page.filter(({ key }) => !HOLDS_NO_ROWS.test(key));
    const markers = await inbox.markers.getMany(files.map(nameOf));
    const visit = async (file: FileInfo): Promise<void> => {
      const marker = markers.get(nameOf(file));
      if (marker?.etag === file.etag && marker.started) return;
      // One file's trouble must not keep the others waiting; the next run tries it again.
      await takeUp(engine, inbox, nameOf(file), marker).catch((error) =>
        engine.telemetry.error('could not start a batch for an inbox file', error),
      );
    };
    await pMap(files, visit, { concurrency: 16 });
  }
}

async function takeUp(engine: Engine, inbox: Inbox, name: string, seen: Marker | undefined): Promise<void> {
  const { markers, options, retentionDays } = inbox;
  // The file's version is read after its marker, so that a stale listing cannot replace a newer version.
  const file = await engine.files.info(`${INBOX}${name}`);
  if (!file || (seen?.etag === file.etag && seen.started)) return;

  const marker = seen?.etag === file.etag ? seen : { name, etag: file.etag, batchId: randomId(), started: false };
  if (marker !== seen) {
    if (!(await markers.replace(marker, seen))) return;
    const superseded = seen && (await engine.batches.get(seen.batchId));
    if (superseded) await cancel(engine, superseded);
  }

  const fault = whyNoOutbox(name);
  if (fault) {
    engine.telemetry.warn(`an inbox file is skipped, as ${fault}`, { name: printable(name) });
    engine.telemetry.count('inbox_failures');
    return markers.markStarted(name, marker.batchId);
  }

  const source = { key: file.key, etag: file.etag, inboxName: name };
  const batch = newBatch({ id: marker.batchId, run: 'inbox', owner: INBOX_OWNER, options, source }, retentionDays);
  if (await engine.batches.create(batch)) engine.telemetry.info('inbox file taken up', { batchId: batch.id });
  await sendDueSteps(engine, batch);
  await markers.markStarted(name, batch.id);
}
