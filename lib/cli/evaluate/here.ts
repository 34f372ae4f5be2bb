import { evaluateRows } from '../../batch/grading/evaluate.js';
import type { Summary } from '../../batch/grading/summary.js';
import { Tally } from '../../batch/grading/tally.js';
import type { BatchOptions } from '../../batch/options.js';
import { readRows } from '../../batch/read/rows.js';
import { print } from '../io.js';
import type { Progress } from '../progress.js';
import type { RowSource } from './source.js';

export async function evaluateHere(
  { bytes, size }: RowSource,
  options: BatchOptions,
  progress: Progress,
): Promise<Summary> {
  let bytesRead = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const piece of bytes) {
      bytesRead += piece.length;
      yield piece;
    }
  }

  const tally = new Tally();
  let done = 0;
  for await (const rows of readRows(counted())) {
    print(evaluateRows(rows, options, tally));
    done += rows.length;
    progress.show(done, size && bytesRead / size);
  }
  return tally.summary();
}
