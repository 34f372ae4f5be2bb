import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import type { Piscina } from 'piscina';
import { type ChunkSize, inChunks } from '../../batch/grading/chunks.js';
import { evaluateRows, type Graded } from '../../batch/grading/evaluate.js';
import { type Summary, summarize } from '../../batch/grading/summary.js';
import { addUp, Tally } from '../../batch/grading/tally.js';
import type { BatchOptions } from '../../batch/options.js';
import type { RawRow } from '../../batch/read/raw-row.js';
import { KmovesError } from '../../support/errors.js';
import type { RowSource, Sink } from './source.js';

const CHUNK: ChunkSize = { rows: 300, characters: 500_000 };
/** Each thread takes about 40 MB, and the one that reads cannot feed many more. */
const MOST_JOBS_BY_DEFAULT = 4;
/** Starting a thread costs as much as grading this many chunks. */
const CHUNKS_WORTH_THREADS = 50;
/** How many chunks, for each job, may be graded ahead of the one that is printed next. This bounds the memory. */
const CHUNKS_AHEAD = 8;

/** Such a row is graded here and printed at once: queued and copied, a few dozen would take hundreds of megabytes. */
const isHuge = (raw: RawRow): boolean => 'json' in raw && raw.json.length > 2 * CHUNK.characters;

const threadDied = ({ message }: Error): Error =>
  new KmovesError('internal_error', `a grading thread died (${message}), so the results are not complete`);

/** Grades on `jobs` threads, this one included. The chunks, and so the output, are the same for any number. */
export async function evaluateLocally(
  source: RowSource,
  options: BatchOptions,
  { write, progress }: Sink,
  jobs = Math.min(availableParallelism(), MOST_JOBS_BY_DEFAULT),
): Promise<Summary> {
  const tally = new Tally();
  let threads: Piscina | undefined;
  const unprinted: (Graded | Promise<Graded | Error>)[] = [];
  let done = 0;

  async function printAllBut(count: number): Promise<void> {
    while (unprinted.length > count) {
      const graded = await unprinted[0];
      if (graded instanceof Error) throw graded;
      tally.merge(graded.totals);
      write(graded.lines);
      unprinted.shift(); // A chunk that failed is never removed, so nothing after it is printed.
      done += addUp(graded.totals.subtotals).total;
      progress.show(done, source.fractionRead());
    }
  }

  try {
    let chunks = 0;
    for await (const rows of chunksOf(source, options)) {
      const isShared = !source.isLive && !rows.some(isHuge);
      const expectedChunks = ++chunks / (source.fractionRead() ?? 1);
      if (isShared && jobs > 1 && expectedChunks >= CHUNKS_WORTH_THREADS)
        threads ??= await startThreads(jobs - 1, options);
      const helpers = isShared ? threads : undefined;
      if (helpers) await setImmediate(); // Receives the threads' results, which frees their queues.
      unprinted.push(helpers?.queueSize === 0 ? helpers.run(rows).catch(threadDied) : evaluateRows(rows, options));
      await printAllBut(helpers ? CHUNKS_AHEAD * jobs : 0);
    }
  } finally {
    await printAllBut(0).finally(() => threads?.destroy());
  }
  return summarize(tally.totals(), options);
}

async function startThreads(count: number, options: BatchOptions): Promise<Piscina> {
  // Every core will be grading, so the collector's helper threads would only get in the way.
  setFlagsFromString('--no-parallel-scavenge');
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: join(__dirname, 'grader.cjs'),
    name: 'grade',
    workerData: options,
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: 4, // Enough that a thread stays busy while the main one grades a chunk itself.
    resourceLimits: { maxYoungGenerationSizeMb: 48 }, // Later Nodes would let each thread keep four times the garbage.
  });
}

/** A live source's rows never wait for later ones to fill their chunk. */
async function* chunksOf(source: RowSource, options: BatchOptions): AsyncGenerator<RawRow[]> {
  if (!source.isLive) return yield* inChunks(source.rows(), CHUNK, options);
  for await (const rows of source.rows()) yield* inChunks([rows], CHUNK, options);
}
