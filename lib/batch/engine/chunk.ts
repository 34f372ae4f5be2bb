import type { BulkCache } from '../../answers/cache.js';
import { VERDICTS } from '../../judge/verdict.js';
import { evaluateRows, evaluateRowsCached } from '../grading/evaluate.js';
import { addUp, type Totals } from '../grading/tally.js';
import type { Batch, Changed } from './batch.js';
import { putDocument, readDocument } from './documents.js';
import { layout } from './layout.js';
import type { Engine, FileStore } from './stores.js';

/** Writes to fixed keys, and only then counts the chunk: doing it twice changes nothing. */
export async function evaluateChunk(
  { files, batches, telemetry }: Engine,
  cache: BulkCache,
  batch: Batch,
  index: number,
): Promise<Changed> {
  const totals = await writeChunkResults(files, batch, index, batch.options.cache ? cache : undefined);
  const { total, errors, verdicts } = addUp(totals.subtotals);
  const counted = await batches.finishChunk(batch, index, total);
  if (counted) {
    telemetry.count('rows', total);
    telemetry.count('row_errors', errors);
    for (const verdict of VERDICTS) telemetry.count(`verdict_${verdict}`, verdicts[verdict]);
  }
  return counted;
}

export async function writeChunkResults(
  files: FileStore,
  batch: Batch,
  index: number,
  cache?: BulkCache,
): Promise<Totals> {
  const rows = await readDocument(files, 'rows', layout.chunkRows(batch, index), batch);
  const { lines, totals } = cache
    ? await evaluateRowsCached(rows, batch.options, cache)
    : evaluateRows(rows, batch.options);
  await files.put(layout.chunkResults(batch, index), lines);
  await putDocument(files, layout.chunkTally(batch, index), totals);
  return totals;
}
