import { evaluateRows } from '../../batch/grading/evaluate.js';
import { type Summary, summarize } from '../../batch/grading/summary.js';
import { Tally } from '../../batch/grading/tally.js';
import type { BatchOptions } from '../../batch/options.js';
import { print } from '../io.js';
import type { Progress } from '../progress.js';
import type { RowSource } from './source.js';

export async function evaluateHere(source: RowSource, options: BatchOptions, progress: Progress): Promise<Summary> {
  const tally = new Tally();
  let done = 0;
  for await (const rows of source.rows()) {
    print(evaluateRows(rows, options, tally));
    done += rows.length;
    progress.show(done, source.fractionRead());
  }
  return summarize(tally.totals(), options);
}
