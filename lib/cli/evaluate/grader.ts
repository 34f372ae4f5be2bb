import { parentPort, workerData } from 'node:worker_threads';
import { evaluateRows } from '../../batch/grading/evaluate.js';
import type { RawRow } from '../../batch/read/raw-row.js';

// What a `GradingThread` runs.
parentPort?.on('message', (rows: RawRow[]) => {
  const graded = evaluateRows(rows, workerData);
  parentPort?.postMessage(graded, [graded.lines.buffer]);
});
