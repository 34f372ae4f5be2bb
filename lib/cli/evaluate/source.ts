import type { BatchOptions } from '../../batch/options.js';
import { preparedFile } from '../../batch/read/prepared-rows.js';
import type { RawRow } from '../../batch/read/raw-row.js';
import { readRows, withinRowLimit } from '../../batch/read/rows.js';
import { isStdin, statInput, streamFile } from '../io.js';
import { folderRows } from './folder.js';

/** The rows to evaluate. They can be had once, in one of the two forms. */
export interface RowSource {
  rows(): AsyncIterable<RawRow[]>;
  /** A file that holds them, for a deployment. */
  file(): AsyncIterable<Uint8Array | string>;
  /** How much has been read, from 0 to 1; undefined if the size is not known. */
  fractionRead(): number | undefined;
}

export function openSource(path: string | undefined, options: BatchOptions): RowSource {
  const stats = statInput(path);
  if (stats.isDirectory() && !isStdin(path)) return prepared(folderRows(path, options));

  let bytesRead = 0;
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const piece of streamFile(path)) {
      bytesRead += piece.length;
      yield piece;
    }
  }
  return {
    rows: () => readRows(bytes()),
    file: bytes,
    fractionRead: () => (stats.isFile() ? bytesRead / stats.size : undefined),
  };
}

function prepared(rows: AsyncIterable<RawRow[]>): RowSource {
  return { rows: () => withinRowLimit(rows), file: () => preparedFile(rows), fractionRead: () => undefined };
}
