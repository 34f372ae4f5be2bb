import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Graded } from '../../batch/grading/evaluate.js';
import type { BatchOptions } from '../../batch/options.js';
import type { RawRow } from '../../batch/read/raw-row.js';
import { KmovesError } from '../../support/errors.js';

/** Enough that a thread stays busy while the main one grades a chunk itself. */
const CHUNKS_QUEUED = 4;
/** Left to itself, V8 would let each thread's garbage grow to a share of the whole machine. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12 };

/** A thread that runs `grader.ts`, and answers chunks in the order that it got them. */
export class GradingThread {
  private readonly worker: Worker;
  private readonly waiting: { resolve(graded: Graded): void; reject(error: Error): void }[] = [];
  private failure: Error | undefined;

  constructor(options: BatchOptions) {
    this.worker = new Worker(join(__dirname, 'grader.cjs'), { workerData: options, resourceLimits: RESOURCE_LIMITS });
    this.worker.on('message', (graded: Graded) => this.waiting.shift()?.resolve(graded));
    this.worker.on('error', (error) => this.fail(error.message));
    this.worker.on('exit', (code) => this.fail(`exit code ${code}`));
  }

  get hasRoom(): boolean {
    return this.waiting.length < CHUNKS_QUEUED;
  }

  grade(rows: readonly RawRow[]): Promise<Graded> {
    if (this.failure) throw this.failure;
    this.worker.postMessage(rows);
    const graded = new Promise<Graded>((resolve, reject) => this.waiting.push({ resolve, reject }));
    graded.catch(() => {}); // It is awaited when its turn to be printed comes.
    return graded;
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }

  private fail(cause: string): void {
    this.failure ??= new KmovesError(
      'internal_error',
      `a grading thread died (${cause}), so the results are not complete`,
    );
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }
}
