import { evaluateRows } from '../../batch/grading/evaluate.js';
import { type Summary, summarize } from '../../batch/grading/summary.js';
import { Tally } from '../../batch/grading/tally.js';
import type { BatchOptions } from '../../batch/options.js';
import { type ChunkSize, inChunks } from '../../batch/read/chunks.js';
import type { RowSource, Sink } from './source.js';

const CHUNK: ChunkSize = { rows: 1000, characters: 250_000 };

export async function evaluateHere(
  source: RowSource,
  options: BatchOptions,
  { write, progress }: Sink,
): Promise<Summary> {
  const tally = new Tally();
  let done = 0;
  for await (const rows of source.rows()) {
    for await (const chunk of inChunks([rows], CHUNK)) write(evaluateRows(chunk, options, tally));
    done += rows.length;
    progress.show(done, source.fractionRead());
  }
  return summarize(tally.totals(), options);
}
