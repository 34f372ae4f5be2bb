import { workerData } from 'piscina';
import { evaluateRows, type Graded } from '../../batch/grading/evaluate.js';
import type { RawRow } from '../../batch/read/raw-row.js';

/** What a grading thread runs. Its `workerData` is the batch's options. */
export const grade = (rows: readonly RawRow[]): Graded => evaluateRows(rows, workerData);
