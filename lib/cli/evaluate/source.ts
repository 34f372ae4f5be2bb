import { existsSync, readdirSync, type Stats, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Run } from '../../problems/problem.js';
import { decode, decodeStream } from '../../support/decode.js';
import { invalid } from '../../support/errors.js';
import { MAX_CASE_BYTES } from '../../support/limits.js';
import { printable } from '../../support/wording.js';
import { fileError, isStdin, streamFile } from '../io.js';

export interface RowSource {
  readonly bytes: AsyncIterable<Uint8Array>;
  /** Known only for a plain file. */
  readonly size?: number;
}

export function openSource(path: string | undefined, hasProblem: boolean): RowSource {
  if (isStdin(path)) return { bytes: streamFile(path) };
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (error) {
    throw fileError('read', path, error);
  }
  if (!stats.isDirectory()) return { bytes: streamFile(path), size: stats.isFile() ? stats.size : undefined };

  if (!hasProblem) throw invalid("a folder's files do not say which problem they are for: add --problem");
  const inputs = readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(^|[\\/])[^.\\/][^\\/]*\.in$/.test(name),
  );
  if (inputs.length === 0) throw invalid(`${printable(path)} has no .in files`);
  const names = inputs.map((name) => name.slice(0, -'.in'.length));
  return { bytes: folderRows(path, names.sort(new Intl.Collator('en', { numeric: true }).compare)) };
}

/** One JSON row for each `.in`, with its `.out`, else its `.ans`, as the output. */
async function* folderRows(folder: string, names: readonly string[]): AsyncGenerator<Uint8Array> {
  for (const name of names) {
    const [inputFile, ...candidates] = ['.in', '.out', '.ans'].map((suffix) => join(folder, name + suffix));
    const outputFile = candidates.find(existsSync);
    const row = {
      id: name.replaceAll(sep, '/'),
      input: await readStart(inputFile),
      output: outputFile && (await readOutput(outputFile)),
    };
    yield Buffer.from(`${JSON.stringify(row)}\n`);
  }
}

/** Enough of the file to fill a row, or to show that it does not fit one. */
async function readStart(file: string): Promise<string> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of streamFile(file)) {
    pieces.push(piece);
    size += piece.length;
    if (size > 2 * MAX_CASE_BYTES) break; // UTF-16 takes two bytes where a row takes one.
  }
  return decode(Buffer.concat(pieces));
}

/** A long output is given as runs, so that even the longest answer fits a row. */
async function readOutput(file: string): Promise<string | Run[]> {
  if (statSync(file).size < MAX_CASE_BYTES / 2) return readStart(file);
  const runs: { text: string; repeat: number }[] = [];
  let kept = 0;
  for await (const text of decodeStream(streamFile(file))) {
    const last = runs.at(-1);
    if (last?.text === text) last.repeat++;
    else kept += runs[runs.push({ text, repeat: 1 }) - 1].text.length;
    if (kept > MAX_CASE_BYTES) break;
  }
  return runs;
}
