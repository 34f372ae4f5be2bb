import { useEffect, useRef, useState } from 'preact/hooks';
import { optionsOfFlags } from '../../../batch/options.js';
import { MAX_FILE_BYTES } from '../../../support/limits.js';
import { grouped } from '../../../support/wording.js';
import { batchPath, call, hasCode, isPassing, randomId, refreshRecent, startBatch, storeFile } from '../api.js';
import { useShared } from '../state.js';
import type { Options } from './options.js';

export interface Upload {
  /** It is also the Idempotency-Key, so no second try makes a second batch. */
  readonly id: string;
  readonly file: File;
  /** The options and the key are those of the moment when the file was dropped. */
  readonly options: Options;
  key: string;
  readonly canceller: AbortController;
  /** In words. Undefined once the file has its batch or its error, or is cancelled. */
  doing?: string;
  batchId?: string;
  error?: Error;
}

export const needsKey = ({ doing, error }: Upload) => Boolean(doing) && hasCode(error, 'unauthorized');
export const canRetry = (upload: Upload) => needsKey(upload) || isPassing(upload.error);
export const isUnfinished = (upload: Upload) => Boolean(upload.doing) || canRetry(upload);

/** Makes each file a batch of its own, in turn. */
export function useUploads() {
  const { key, goTo, reveal } = useShared();
  const [uploads, setUploads] = useState<readonly Upload[]>([]);
  // The loop outlives the drawing in which it began.
  const live = useRef({ key, queue: Promise.resolve(), wake: () => {} }).current;
  function update(upload: Upload, change: Partial<Upload>) {
    Object.assign(upload, change);
    setUploads((all) => [...all]);
  }

  async function send(upload: Upload) {
    while (!upload.canceller.signal.aborted) {
      update(upload, { doing: 'uploading', error: undefined });
      update(upload, await submit(upload).catch((error) => ({ error })));
      if (!needsKey(upload) || upload.canceller.signal.aborted) break;
      // A key that is refused has no owner, so its files take the next one.
      update(upload, { doing: 'waiting for a valid key, at the top of the page' });
      if (upload.key === live.key) await new Promise<void>((wake) => Object.assign(live, { wake }));
      update(upload, { key: live.key, error: undefined });
    }
    update(upload, { doing: undefined });
    if (upload.batchId && upload.key === live.key) goTo({ batch: upload.batchId });
  }

  function enqueue(upload: Upload) {
    update(upload, { doing: 'waiting', error: undefined });
    live.queue = live.queue.then(() => send(upload));
  }

  useEffect(() => {
    live.key = key;
    live.wake();
  }, [key]);

  useEffect(() => {
    const warn = (event: Event) => uploads.some(isUnfinished) && event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [uploads]);

  const forgetEnded = () => setUploads((all) => (all.some(({ doing }) => doing) ? all : all.filter(canRetry)));

  function add(files: Iterable<File>, options: Options) {
    const added = [...files].map((file) => ({ id: randomId(), file, options, key, canceller: new AbortController() }));
    forgetEnded();
    setUploads((all) => [...all, ...added]);
    added.forEach(enqueue);
    reveal();
  }

  function retry() {
    uploads.filter(({ error }) => isPassing(error)).forEach(enqueue);
    live.wake();
  }

  function cancel() {
    for (const upload of uploads.filter(isUnfinished)) {
      upload.canceller.abort();
      update(upload, { error: undefined });
    }
    live.wake();
  }

  return { uploads, add, retry, cancel, forgetEnded };
}

/** Gives no batch if the upload is cancelled. */
async function submit({ id, file, options, key, canceller: { signal } }: Upload): Promise<{ batchId?: string }> {
  const settled = optionsOfFlags(options); // A wrong option should not cost an upload.
  if (file.size > MAX_FILE_BYTES) throw new Error(`The file is over ${grouped(MAX_FILE_BYTES)} bytes; split it.`);
  const upload = await storeFile(key, file, signal);
  if (signal.aborted) return {};
  const batch = await startBatch(key, { ...settled, upload, name: file.name }, id);
  if (!signal.aborted) return { batchId: batch.id };
  // The request that starts a batch cannot be called back, so a late cancellation deletes the batch.
  await call(key, 'DELETE', batchPath(batch.id)).catch((error) => {
    throw new Error(`Its batch had started, and could not be deleted. ${error.message}`);
  });
  refreshRecent();
  return {};
}
