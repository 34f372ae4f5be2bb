import type { BulkCache } from '../../answers/cache.js';
import { VERDICTS } from '../../judge/verdict.js';
import { evaluateRows, evaluateRowsCached } from '../grading/evaluate.js';
import type { Totals } from '../grading/tally.js';
import type { RawRow } from '../read/raw-row.js';
import type { Batch } from './batch.js';
import { putDocument, readDocument } from './documents.js';
import type { Engine, FileStore } from './engine.js';
import { layout } from './layout.js';

/** Writes to fixed keys, and only then counts the chunk: doing it twice changes nothing. */
export async function evaluateChunk(
  { files, batches, telemetry }: Engine,
  cache: BulkCache,
  batch: Batch,
  index: number,
): Promise<Batch | undefined> {
  const totals = await writeChunkResults(files, batch, index, batch.options.cache ? cache : undefined);
  const counted = await batches.finishChunk(batch, index, totals.total);
  if (counted) {
    telemetry.count('rows', totals.total);
    telemetry.count('row_errors', totals.errors);
    for (const verdict of VERDICTS) telemetry.count(`verdict_${verdict}`, totals.verdicts[verdict]);
  }
  return counted;
}

export async function writeChunkResults(
  files: FileStore,
  batch: Batch,
  index: number,
  cache?: BulkCache,
): Promise<Totals> {
  const rows = await readDocument<RawRow[]>(files, layout.chunkRows(batch, index));
  const { lines, totals } = cache
    ? await evaluateRowsCached(rows, batch.options, cache)
    : evaluateRows(rows, batch.options);
  await files.put(layout.chunkResults(batch, index), lines);
  await putDocument(files, layout.chunkTally(batch, index), totals);
  return totals;
}
