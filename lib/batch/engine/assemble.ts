import type { Summary } from '../grading/summary.js';
import { Tally } from '../grading/tally.js';
import type { Batch } from './batch.js';
import { putDocument, readDocument } from './documents.js';
import type { Engine, FileStore } from './engine.js';
import { layout } from './layout.js';

const NEWLINE = 10;

/** Joins the chunks' results in order, and adds up their tallies. */
export async function assemble({ files, batches }: Engine, batch: Batch): Promise<Batch | undefined> {
  const indexes = [...Array(batch.chunks).keys()];
  const tally = new Tally();
  for (const index of indexes) tally.merge(await readDocument<Summary>(files, layout.chunkTally(batch, index)));

  await files.putStream(layout.results(batch), resultsOf(files, batch, indexes));
  await putDocument(files, layout.summary(batch), tally.summary());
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
