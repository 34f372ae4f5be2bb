import { closeSync, createReadStream, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Case } from '../cases/case.js';
import { readCase } from '../cases/read.js';
import { findProblem, findRule } from '../problems/registry.js';
import { decode } from '../support/decode.js';
import { invalid, KmovesError } from '../support/errors.js';
import { type Listing, listFiles } from '../support/folder.js';
import { MAX_CASE_BYTES } from '../support/limits.js';
import { grouped, printable } from '../support/wording.js';
import type { CommonFlags } from './flags.js';
import { fileError, isStdin, retryWhileBlocked } from './io.js';

const STDIN = 0;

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

/** The tests in a folder: the path from it to each `.in` file, without that ending, and whether it has any `.out`. */
export function testsIn(folder: string): { names: string[]; hasOutputs: boolean } {
  let listing: Listing;
  try {
    listing = listFiles(folder);
  } catch (error) {
    throw fileError('read', folder, error);
  }
  if (listing.troubles.length > 0) throw invalid(`cannot read ${printable(join(folder, listing.troubles[0]))}`);
  const visible = listing.names.filter((name) => /(^|\/)[^./][^/]*$/.test(name));
  const inputs = visible.filter((name) => name.endsWith('.in'));
  if (inputs.length === 0) throw invalid(`${printable(folder)} has no .in files`);
  return {
    names: inputs.map((name) => name.slice(0, -'.in'.length)).sort(new Intl.Collator('en', { numeric: true }).compare),
    hasOutputs: visible.some((name) => name.endsWith('.out')),
  };
}
