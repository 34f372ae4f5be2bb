import { closeSync, createReadStream, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import type { Case } from '../cases/case.js';
import { readCase } from '../cases/read.js';
import { findProblem, findRule } from '../problems/registry.js';
import { decode } from '../support/decode.js';
import { KmovesError } from '../support/errors.js';
import { MAX_CASE_BYTES } from '../support/limits.js';
import { grouped } from '../support/wording.js';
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
  findRule(problem, flags.rule); // A wrong rule is refused before the user types a case at the terminal.
  return readCase(problem, decode(readCaseBytes(file)), flags);
}

export async function* streamFile(file: string | undefined, pieceBytes?: number): AsyncGenerator<Uint8Array> {
  try {
    yield* isStdin(file) ? process.stdin : createReadStream(file, { highWaterMark: pieceBytes });
  } catch (error) {
    throw fileError('read', file, error);
  }
}
