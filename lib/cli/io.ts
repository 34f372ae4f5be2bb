import { randomInt } from 'node:crypto';
import {
  closeSync,
  createReadStream,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  type Stats,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Case } from '../cases/case.js';
import { readCase } from '../cases/read.js';
import { findProblem, findRule } from '../problems/registry.js';
import { decode } from '../support/decode.js';
import { invalid, KmovesError } from '../support/errors.js';
import { type Listing, listFiles } from '../support/folder.js';
import { MAX_CASE_BYTES } from '../support/limits.js';
import { grouped, printable, quote } from '../support/wording.js';

const STDIN = 0;
export const STDOUT = 1;
const STDERR = 2;

export interface CommonFlags {
  readonly rule?: string;
  readonly strict?: boolean;
  readonly json?: boolean;
}

/** For the commands that judges call, whose parser lets unknown options through. */
export function refuseUnknownOptions(paths: readonly string[]): void {
  const option = paths.find((path) => /^-./.test(path) && !existsSync(path));
  if (option !== undefined) throw invalid(`unknown option ${quote(option)}`);
}

export function isStdin(file: string | undefined): file is '-' | undefined {
  return file === undefined || file === '-';
}

/** Turns a system error into one that names the file in plain words. Other errors pass. */
export function fileError(verb: string, file: string | undefined, error: unknown): unknown {
  const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return cause ? invalid(`cannot ${verb} ${isStdin(file) ? 'standard input' : printable(file)}: ${cause}`) : error;
}

/** A pipe that the other side made non-blocking answers EAGAIN where it would wait. */
function retryWhileBlocked(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function statInput(file: string | undefined): Stats {
  try {
    return isStdin(file) ? fstatSync(STDIN) : statSync(file);
  } catch (error) {
    throw fileError('read', file, error);
  }
}

/** All of a file that holds one case. */
export function readCaseBytes(file: string | undefined): Buffer {
  const bytes = Buffer.allocUnsafe(MAX_CASE_BYTES + 1);
  let size = 0;
  try {
    const descriptor = isStdin(file) ? STDIN : openSync(file, 'r');
    for (let read = 1; read > 0 && size < bytes.length; size += read) {
      read = retryWhileBlocked(() => readSync(descriptor, bytes, size, bytes.length - size, null));
    }
    if (descriptor !== STDIN) closeSync(descriptor);
  } catch (error) {
    throw fileError('read', file, error);
  }
  if (size <= MAX_CASE_BYTES) return bytes.subarray(0, size);
  throw new KmovesError('too_large', `the input is over ${grouped(MAX_CASE_BYTES)} bytes, which is more than any case`);
}

export function readCaseFile(problemName: string, file: string | undefined, flags: CommonFlags): Case {
  const problem = findProblem(problemName);
  findRule(problem, flags.rule); // Before anyone waits at a terminal.
  return readCase(problem, decode(readCaseBytes(file)), flags);
}

export async function* streamFile(file: string | undefined, pieceBytes?: number): AsyncGenerator<Uint8Array> {
  try {
    yield* isStdin(file) ? process.stdin : createReadStream(file, { highWaterMark: pieceBytes });
  } catch (error) {
    throw fileError('read', file, error);
  }
}

export function saveFile(file: string, text: string): void {
  try {
    writeFileSync(file, text);
  } catch (error) {
    throw fileError('write', file, error);
  }
}

/** Writes before it returns, so nothing piles up in memory. */
function writeFully(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  for (let sent = 0; sent < bytes.length; ) sent += retryWhileBlocked(() => writeSync(descriptor, bytes, sent));
}

/**
 * When the reader has left, as `head` does, the command ends quietly with the exit code that it has set so far.
 * So a command whose exit code is a verdict sets a failing one until it is done.
 */
export function print(data: string | Uint8Array, descriptor = STDOUT): void {
  try {
    writeFully(descriptor, data);
  } catch (error) {
    if (['EPIPE', 'ECONNRESET'].includes((error as NodeJS.ErrnoException).code ?? '')) process.exit();
    throw fileError('write', 'the output', error);
  }
}

/** Prints many short texts in few writes. */
export function printAll(texts: Iterable<string>): void {
  let pending = '';
  for (const text of texts) {
    pending += text;
    if (pending.length < 1 << 16) continue;
    print(pending);
    pending = '';
  }
  print(pending);
}

export function printJson(value: unknown): void {
  print(`${JSON.stringify(value)}\n`);
}

/** For people: all that is not a result. If nobody listens, the work goes on as it would have. */
export function tell(message: string): void {
  try {
    writeFully(STDERR, `${message}\n`);
  } catch {
    // There is nowhere left to report this.
  }
}

/** The seed that was given; or a new one, which is printed so that the run can be repeated. */
export function seedFor(given: string | undefined): string {
  if (given !== undefined) return given;
  const drawn = String(randomInt(1_000_000_000));
  tell(`seed: ${drawn}`);
  return drawn;
}

/** The tests in a folder: the path from it to each `.in` file, without that ending. */
export function testsIn(folder: string): string[] {
  let listing: Listing;
  try {
    listing = listFiles(folder);
  } catch (error) {
    throw fileError('read', folder, error);
  }
  if (listing.troubles.length > 0) throw invalid(`cannot read ${printable(join(folder, listing.troubles[0]))}`);
  const inputs = listing.names.filter((name) => /(^|\/)[^./][^/]*\.in$/.test(name));
  if (inputs.length === 0) throw invalid(`${printable(folder)} has no .in files`);
  return inputs.map((name) => name.slice(0, -'.in'.length)).sort(new Intl.Collator('en', { numeric: true }).compare);
}
