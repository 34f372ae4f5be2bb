import { summarize } from '../grading/summary.js';
import { Tally } from '../grading/tally.js';
import type { Batch, Changed } from './batch.js';
import { writeChunkResults } from './chunk.js';
import { putDocument, readDocument } from './documents.js';
import { layout } from './layout.js';
import type { Engine, FileStore } from './stores.js';

const NEWLINE = 10;

/** Joins the chunks' results in order, and adds up their tallies. */
export async function assemble({ files, batches }: Engine, batch: Batch): Promise<Changed> {
  const indexes = [...Array(batch.chunks).keys()];
  const tally = new Tally();
  for (const index of indexes) {
    const stored = await readDocument(files, 'tally', layout.chunkTally(batch, index), batch);
    tally.merge(stored ?? (await writeChunkResults(files, batch, index)));
  }

  await files.putStream(layout.results(batch), resultsOf(files, batch, indexes));
  await putDocument(files, layout.summary(batch), summarize(tally.totals(), batch.options));
  return batches.end(batch, { status: 'completed' });
}

async function* resultsOf(files: FileStore, batch: Batch, indexes: readonly number[]): AsyncGenerator<Uint8Array> {
  let lines = 0;
  for (const index of indexes) {
    for await (const bytes of files.read(layout.chunkResults(batch, index))) {
      for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines++;
      yield bytes;
    }
  }
  if (lines !== batch.total) throw new Error(`the chunks hold ${lines} results for ${batch.total} rows`);
}
