import type { BatchView } from '../../../batch/engine/view.js';
import { optionsOfFlags } from '../../../batch/options.js';
import { MAX_FILE_BYTES } from '../../../support/limits.js';
import { grouped } from '../../../support/wording.js';
import { batchPath, call, hasCode, isPassing, refreshRecent, startBatch, storeFile } from '../api.js';
import type { Options } from './options.js';

type Status =
  | { readonly is: 'waiting' }
  | { readonly is: 'uploading'; readonly canceller: AbortController }
  | { readonly is: 'cancelling' }
  /** The key was refused. The files after this one wait with it. */
  | { readonly is: 'refused' }
  /** The server kept failing, so another try may work. */
  | { readonly is: 'stalled'; readonly why: string }
  | { readonly is: 'failed'; readonly why: string }
  | { readonly is: 'cancelled' }
  | { readonly is: 'sent'; readonly batchId: string };

/** A file on its way to becoming a batch. */
export interface Upload {
  /** It is also the Idempotency-Key, so no second try makes a second batch. */
  readonly id: string;
  readonly file: File;
  /** The options and the key are those of the moment when the file was dropped. */
  readonly options: Options;
  readonly key: string;
  readonly status: Status;
  /** A request to start its batch was sent, and no reply said what became of it. */
  readonly mayHaveBatch: boolean;
}

const isOneOf =
  (...names: Status['is'][]) =>
  ({ status }: Upload): boolean =>
    names.includes(status.is);

export const isWaiting = isOneOf('waiting');
export const needsKey = isOneOf('refused');
export const canRetry = isOneOf('refused', 'stalled');
export const hasTheTurn = isOneOf('uploading', 'cancelling', 'refused');
export const isInQueue = (upload: Upload): boolean => isWaiting(upload) || hasTheTurn(upload);
export const isUnfinished = (upload: Upload): boolean => isInQueue(upload) || canRetry(upload);

/** Stores the file and starts its batch. It gives the upload as it then stands, and never throws. */
export async function submit(upload: Upload, cancelled: AbortSignal): Promise<Upload> {
  const { id, file, options, key } = upload;
  let hasAskedForBatch = false;
  try {
    const settled = optionsOfFlags(options); // A wrong option should not cost an upload.
    if (file.size > MAX_FILE_BYTES) throw new Error(`The file is over ${grouped(MAX_FILE_BYTES)} bytes; split it.`);
    const stored = await storeFile(key, file, cancelled);
    cancelled.throwIfAborted();
    hasAskedForBatch = true;
    const batch = await startBatch(key, { ...settled, upload: stored, name: file.name }, id);
    const status: Status = cancelled.aborted ? await withdraw(key, batch) : { is: 'sent', batchId: batch.id };
    return { ...upload, status, mayHaveBatch: false };
  } catch (error) {
    const status = statusAfter(error as Error);
    // A refusal of the key may follow a try whose reply was lost.
    const mayHaveBatch = upload.mayHaveBatch || (hasAskedForBatch && status.is !== 'failed');
    return { ...upload, status: cancelled.aborted ? { is: 'cancelled' } : status, mayHaveBatch };
  }
}

function statusAfter(error: Error): Status {
  if (hasCode(error, 'unauthorized')) return { is: 'refused' };
  return { is: isPassing(error) ? 'stalled' : 'failed', why: error.message };
}

/** The request that starts a batch cannot be called back, so a late cancellation deletes the batch. */
async function withdraw(key: string, { id }: BatchView): Promise<Status> {
  try {
    await call(key, 'DELETE', batchPath(id));
    refreshRecent();
    return { is: 'cancelled' };
  } catch (error) {
    return { is: 'failed', why: `Its batch had started, and could not be deleted. ${(error as Error).message}` };
  }
}
