import { KmovesError } from '../../support/errors.js';
import { type ChunkSize, inChunks } from '../read/chunks.js';
import { readRows } from '../read/rows.js';
import type { Batch } from './batch.js';
import { putDocument } from './documents.js';
import type { Engine } from './engine.js';
import { layout } from './layout.js';

const CHUNK: ChunkSize = { rows: 5000, characters: 4_000_000 };

/** Streams the file once into chunks. They depend on its content alone, so a second attempt writes the same. */
export async function plan({ files, batches }: Engine, batch: Batch): Promise<Batch | undefined> {
  const { key, etag } = batch.source;
  const source = await files.readVersion(key, etag);
  if (!source) throw new KmovesError('source_changed', 'the file was replaced or removed before it had been read');

  let total = 0;
  let chunks = 0;
  for await (const rows of inChunks(readRows(source, batch.options), CHUNK)) {
    await putDocument(files, layout.chunkRows(batch, chunks++), rows);
    total += rows.length;
  }
  return batches.finishPlan(batch, total, chunks);
}
