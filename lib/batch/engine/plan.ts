import { KmovesError } from '../../support/errors.js';
import type { RawRow } from '../read/raw-row.js';
import { readRows } from '../read/rows.js';
import type { Batch } from './batch.js';
import { putDocument } from './documents.js';
import type { Engine } from './engine.js';
import { layout } from './layout.js';

const CHUNK_ROWS = 5000;
const CHUNK_CHARACTERS = 4_000_000;

/** Streams the file once into chunks. They depend on its content alone, so a second attempt writes the same. */
export async function plan({ files, batches }: Engine, batch: Batch): Promise<Batch | undefined> {
  const { key, etag } = batch.source;
  const source = await files.readVersion(key, etag);
  if (!source) throw new KmovesError('source_changed', 'the file was replaced or removed before it had been read');

  let total = 0;
  let chunks = 0;
  for await (const rows of inChunks(readRows(source))) {
    await putDocument(files, layout.chunkRows(batch, chunks++), rows);
    total += rows.length;
  }
  return batches.finishPlan(batch, total, chunks);
}

async function* inChunks(source: AsyncIterable<RawRow[]>): AsyncGenerator<RawRow[]> {
  let chunk: RawRow[] = [];
  let characters = 0;
  for await (const rows of source) {
    for (const row of rows) {
      chunk.push(row);
      characters += (row.json ?? JSON.stringify(row)).length;
      if (chunk.length < CHUNK_ROWS && characters < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = [];
      characters = 0;
    }
  }
  if (chunk.length > 0) yield chunk;
}
