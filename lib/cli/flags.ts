import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { invalid } from '../support/errors.js';
import { quote } from '../support/wording.js';
import { tell } from './io.js';

export interface CommonFlags {
  readonly rule?: string;
  readonly strict?: boolean;
  readonly json?: boolean;
  readonly protocol: 'testlib' | 'kattis';
}

/** For the commands that judges call, whose parser lets unknown options through. */
export function refuseUnknownOptions(paths: readonly string[]): void {
  const option = paths.find((path) => /^-./.test(path) && !existsSync(path));
  if (option !== undefined) throw invalid(`unknown option ${quote(option)}`);
}

/** The seed that was given; or a new one, which is printed so that the run can be repeated. */
export function seedFor(given: string | undefined): string {
  if (given !== undefined) return given;
  const drawn = String(randomInt(1_000_000_000));
  tell(`seed: ${drawn}`);
  return drawn;
}
