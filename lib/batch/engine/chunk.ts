import type { BulkCache } from '../../answers/cache.js';
import { VERDICTS } from '../../judge/verdict.js';
import { evaluateRows, evaluateRowsCached } from '../grading/evaluate.js';
import { Tally } from '../grading/tally.js';
import type { RawRow } from '../read/raw-row.js';
import type { Batch } from './batch.js';
import { putDocument, readDocument } from './documents.js';
import type { Engine } from './engine.js';
import { layout } from './layout.js';

/** Writes to fixed keys, and only then counts the chunk: doing it twice changes nothing. */
export async function evaluateChunk(
  { files, batches, telemetry }: Engine,
  cache: BulkCache,
  batch: Batch,
  index: number,
): Promise<Batch | undefined> {
  const rows = await readDocument<RawRow[]>(files, layout.chunkRows(batch, index));
  const tally = new Tally();
  const lines = batch.options.cache
    ? await evaluateRowsCached(rows, batch.options, tally, cache)
    : evaluateRows(rows, batch.options, tally);
  const summary = tally.summary();
  await files.put(layout.chunkResults(batch, index), lines);
  await putDocument(files, layout.chunkTally(batch, index), summary);

  const counted = await batches.finishChunk(batch, index, rows.length);
  if (counted) {
    telemetry.count('rows', summary.total);
    telemetry.count('row_errors', summary.errors);
    for (const verdict of VERDICTS) telemetry.count(`verdict_${verdict}`, summary.verdicts[verdict]);
  }
  return counted;
}
