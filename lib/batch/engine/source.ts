import { KmovesError } from '../../support/errors.js';
import { MAX_FILE_BYTES } from '../../support/limits.js';
import { fileTooLarge } from '../read/text.js';
import { type Batch, type BatchRef, ID_PATTERN, type SourceFile } from './batch.js';
import { layout, UPLOADS } from './layout.js';
import type { Engine, FileStore } from './stores.js';

/** The three ways to give a batch its rows. `original` is the batch that `from` names, if the caller has one. */
export type Rows =
  { readonly body: Uint8Array } | { readonly upload: string } | { readonly from: string; readonly original?: Batch };

export const usesUpload = ({ source }: Batch): boolean => source.key.startsWith(UPLOADS);

/** The file that a new batch will read, and the options that come with it. */
export async function sourceFor(
  { files, batches }: Engine,
  batch: BatchRef,
  owner: string,
  rows: Rows,
): Promise<Pick<Batch, 'source' | 'options'>> {
  const bodyKey = layout.body(batch);
  if ('body' in rows) return { source: { key: bodyKey, etag: await files.put(bodyKey, rows.body) }, options: {} };
  if ('upload' in rows) return { source: await findUpload(files, owner, rows.upload), options: {} };

  // A repeated request must still find its batch when the original or its rows are gone.
  const first = await batches.get(batch.id);
  if (first?.from === rows.from) return first;
  if (!rows.original) throw new KmovesError('not_found', 'no such batch');
  const reason = await whyRowsAreGone(files, rows.original);
  if (reason) throw new KmovesError('conflict', `${reason}; send the rows again`);
  // The inbox's name is left out, so that the new batch leaves the outbox alone.
  const { source, options } = rows.original;
  return { source: { key: source.key, etag: source.etag }, options };
}

async function findUpload(files: FileStore, owner: string, upload: string): Promise<SourceFile> {
  const file = ID_PATTERN.test(upload) ? await files.info(layout.upload(owner, upload)) : undefined;
  if (!file) throw new KmovesError('not_found', 'no such upload: PUT the file to its URL first');
  if (file.size > MAX_FILE_BYTES) throw fileTooLarge();
  return { key: file.key, etag: file.etag };
}

/** Undefined while the batch's rows can still be graded again. */
export async function whyRowsAreGone(files: FileStore, batch: Batch): Promise<string | undefined> {
  const { key, etag } = batch.source;
  if (key === layout.body(batch)) return "that batch's rows came in a request's body, which is not kept";
  const file = await files.info(key);
  if (file?.etag === etag) return undefined;
  if (usesUpload(batch)) return `that batch's upload has ${file ? 'been replaced' : 'expired or been removed'}`;
  return `that batch's file has been ${file ? 'replaced in' : 'removed from'} the inbox`;
}
