import { randomInt } from 'node:crypto';
import { tell } from './io.js';

/** The seed that was given; or a new one, which is printed so that the run can be repeated. */
export function seedFor(given: string | undefined): string {
  if (given !== undefined) return given;
  const drawn = String(randomInt(1_000_000_000));
  tell(`seed: ${drawn}`);
  return drawn;
}
