import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../lib/cases/random.js';
import { jsonLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const RULES = ['statement', 'conserved', 'segments'];

/** Half of each problem, the rules in equal parts. From n = 20 up, random rows do not repeat. */
export function distinctRows(count, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, i) => {
    const n = random.between(20, 100);
    const k = random.between(0, n);
    return i % 2
      ? { problem: 'dictionary-order', s: random.text('abcdefghijklmnopqrstuvwxyz', n), k }
      : { problem: 'matchstick-number', digits: random.text('0123456789', n), k, rule: RULES[i % 3] };
  });
}

const files = new Map();

export function rowsFile(count) {
  if (!files.has(count)) {
    files.set(count, join(scratch(), 'rows.jsonl'));
    for (let start = 0; start < count; start += 100_000) {
      appendFileSync(
        files.get(count),
        jsonLines(distinctRows(100_000, `rows ${start}`).map((row, i) => ({ id: `r${start + i}`, ...row }))),
      );
    }
  }
  return files.get(count);
}
