import type { BatchOptions } from '../../batch/options.js';
import { preparedFile } from '../../batch/read/prepared-rows.js';
import type { RawRow } from '../../batch/read/raw-row.js';
import { readRows, withinRowLimit } from '../../batch/read/rows.js';
import { invalid } from '../../support/errors.js';
import { statInput, streamFile } from '../input.js';
import { isStdin } from '../io.js';
import type { Progress } from '../progress.js';
import { folderRows } from './folder.js';
import { joinCases } from './join.js';

/** Each read waits for a free core, so it is large. But a larger one lives long enough to be slow to free. */
const READ_BYTES = 1 << 18;

/** The rows to evaluate. Only one of `rows` and `file` may be called, and only once. */
export interface RowSource {
  rows(): AsyncIterable<RawRow[]>;
  /** A file that holds them, for a deployment. */
  file(): AsyncIterable<Uint8Array | string>;
  /** How much has been read, from 0 to 1; undefined if the size is not known. */
  fractionRead(): number | undefined;
  /** A pipe or a terminal, whose writer may wait for each result. */
  readonly isLive: boolean;
}

/** Where an evaluation sends its result lines and its progress. */
export interface Sink {
  write(lines: string | Uint8Array): void;
  readonly progress: Progress;
}

export function openSource(path: string | undefined, options: BatchOptions, casesFile?: string): RowSource {
  const stats = statInput(path);
  if (stats.isDirectory() && !isStdin(path)) {
    if (casesFile !== undefined) throw invalid('--cases is for a file of rows, not a folder');
    return { ...prepared(folderRows(path, options)), fractionRead: () => undefined, isLive: false };
  }
  if (casesFile === '-' && isStdin(path)) throw invalid('only one file can be standard input');

  let bytesRead = 0;
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const piece of streamFile(path, READ_BYTES)) {
      bytesRead += piece.length;
      yield piece;
    }
  }
  const isLive = !stats.isFile();
  const rows = (): AsyncIterable<RawRow[]> => readRows(bytes(), { ...options, isLive });
  return {
    ...(casesFile === undefined ? { rows, file: bytes } : prepared(joinCases(casesFile, rows(), options))),
    fractionRead: () => (isLive ? undefined : bytesRead / stats.size),
    isLive,
  };
}

function prepared(rows: AsyncIterable<RawRow[]>): Pick<RowSource, 'rows' | 'file'> {
  return { rows: () => withinRowLimit(rows), file: () => preparedFile(withinRowLimit(rows)) };
}
