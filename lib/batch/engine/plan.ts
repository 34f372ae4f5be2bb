import { KmovesError } from '../../support/errors.js';
import { type ChunkSize, inChunks } from '../grading/chunks.js';
import type { RawRow } from '../read/raw-row.js';
import { readRows } from '../read/rows.js';
import { type Batch, type BatchRef, type Changed, hasEnded } from './batch.js';
import { putDocument } from './documents.js';
import { layout } from './layout.js';
import type { BatchStore, Engine } from './stores.js';

const CHUNK: ChunkSize = { rows: 5000, characters: 4_000_000 };
/** A file within the limits makes at most 450, unless short ids name long cases. */
const MAX_CHUNKS = 500;
/** About 4 MB of text. */
const PIECES_BETWEEN_LOOKS = 64;

/** Streams the file once into chunks. They depend on its content alone, so a second attempt writes the same. */
export async function plan({ files, batches }: Engine, batch: Batch): Promise<Changed> {
  const { key, etag } = batch.source;
  const source = await files.readVersion(key, etag);
  if (!source) throw new KmovesError('source_changed', 'the file was replaced or removed before it had been read');

  let total = 0;
  let chunks = 0;
  const pieces = whileWanted(readRows(source, batch.options), batches, batch);
  for await (const rows of inChunks(pieces, CHUNK, batch.options)) {
    if (chunks === MAX_CHUNKS)
      throw new KmovesError('too_large', "the cases that the file's ids name add up to over 2 GB; split it");
    await putDocument(files, layout.chunkRows(batch, chunks++), rows);
    total += rows.length;
  }
  return batches.finishPlan(batch, total, chunks);
}

/** Reading can take minutes, so it stops if the batch is cancelled or deleted meanwhile. */
async function* whileWanted(
  pieces: AsyncIterable<RawRow[]>,
  batches: BatchStore,
  { id, run }: BatchRef,
): AsyncGenerator<RawRow[]> {
  let count = 0;
  for await (const rows of pieces) {
    if (++count % PIECES_BETWEEN_LOOKS === 0) {
      const now = await batches.get(id);
      if (now?.run !== run || hasEnded(now)) throw new Error('the batch ended while its file was being read');
    }
    yield rows;
  }
}
