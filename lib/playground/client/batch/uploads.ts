import { useEffect, useRef, useState } from 'preact/hooks';
import { optionsOfFlags } from '../../../batch/options.js';
import { MAX_FILE_BYTES } from '../../../support/limits.js';
import { grouped } from '../../../support/wording.js';
import { batchPath, call, hasCode, refreshRecent, startBatch, TIMEOUT_MS } from '../api.js';
import { useShared } from '../state.js';
import type { Options } from './options.js';

/** An upload that is slower than this has hung. */
const MIN_BYTES_PER_MS = 10;

export interface Upload {
  readonly file: File;
  /** The options and the key are those of the moment when the file was dropped. */
  readonly options: Options;
  readonly key: string;
  readonly canceller: AbortController;
  readonly stage: 'waiting' | 'refused' | 'sending' | 'sent' | 'failed' | 'cancelling' | 'cancelled';
  readonly batchId?: string;
  readonly fault?: string;
}

export const isPending = ({ stage }: Upload) => stage === 'waiting' || stage === 'refused' || stage === 'sending';

/** Makes each file a batch of its own, in turn. */
export function useUploads() {
  const { key, goTo, reveal } = useShared();
  const keyNow = useRef(key);
  const [uploads, setUploads] = useState<readonly Upload[]>([]);
  const first = uploads.find(isPending);
  const update = (matches: (upload: Upload) => boolean, change: Partial<Upload>) =>
    setUploads((all) => all.map((each) => (matches(each) ? { ...each, ...change } : each)));

  async function send(upload: Upload) {
    const isSame = ({ canceller }: Upload) => canceller === upload.canceller;
    update(isSame, { stage: 'sending' });
    const ending = await submit(upload).catch(failure);
    update(isSame, ending);
    if (ending.batchId && upload.key === keyNow.current) goTo({ batch: ending.batchId });
  }

  useEffect(() => {
    keyNow.current = key;
    if (first?.stage === 'waiting') void send(first);
    // A key that is refused has no owner, so its files take the next one.
    if (first?.stage === 'refused' && first.key !== key)
      update((each) => isPending(each) && each.key === first.key, { key, stage: 'waiting' });
    const warn = (event: Event) => first && event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [first, key]);

  const forgetEnded = () =>
    setUploads((all) => (all.some(isPending) ? all : all.filter(({ stage }) => stage === 'cancelling')));

  function add(files: Iterable<File>, options: Options) {
    const added = [...files].map((file) => ({ file, options, key, canceller: new AbortController() }));
    forgetEnded();
    setUploads((all) => [...all, ...added.map((each): Upload => ({ ...each, stage: 'waiting' }))]);
    reveal();
  }

  function cancel() {
    first?.canceller.abort();
    update(({ stage }) => stage === 'sending', { stage: 'cancelling' });
    update(isPending, { stage: 'cancelled' });
  }

  return { uploads, add, cancel, forgetEnded };
}

const failure = (error: Error): Partial<Upload> =>
  hasCode(error, 'unauthorized') ? { stage: 'refused' } : { stage: 'failed', fault: error.message };

async function submit({ file, options, key, canceller: { signal } }: Upload): Promise<Partial<Upload>> {
  const settled = optionsOfFlags(options); // A wrong option should not cost an upload.
  if (file.size > MAX_FILE_BYTES) throw new Error(`The file is over ${grouped(MAX_FILE_BYTES)} bytes; split it.`);
  const upload = await store(file, key, signal).catch((error) => (signal.aborted ? '' : Promise.reject(error)));
  if (signal.aborted) return { stage: 'cancelled' };
  const { id } = await startBatch(key, { ...settled, upload, name: file.name });
  if (!signal.aborted) return { stage: 'sent', batchId: id };
  // The request that starts a batch cannot be called back, so a late cancellation deletes the batch.
  await call(key, 'DELETE', batchPath(id)).catch((error) => {
    throw new Error(`Its batch had started, and could not be deleted. ${error.message}`);
  });
  refreshRecent();
  return { stage: 'cancelled' };
}

/** Puts a file into the bucket, and gives the upload's id. */
async function store(file: File, key: string, cancelled: AbortSignal): Promise<string> {
  const { upload, url } = await call<{ upload: string; url: string }>(key, 'POST', 'v1/uploads');
  const timeout = AbortSignal.timeout(TIMEOUT_MS + Math.ceil(file.size / MIN_BYTES_PER_MS));
  const signal = AbortSignal.any([cancelled, timeout]);
  const headers = { 'content-type': 'application/octet-stream' };
  const reply = await fetch(url, { method: 'PUT', body: file, headers, signal }).catch(() => undefined);
  if (!reply?.ok) throw new Error('The file could not be uploaded.');
  return upload;
}
