import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../lib/cases/random.js';
import { solve } from '../../lib/index.js';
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

/** Half are right, and half give the input back with its ends swapped. */
function withOutputs(rows) {
  return rows.map((row, i) => {
    const { problem, id: _, ...fields } = row;
    const text = fields.s ?? fields.digits;
    const output = i % 4 < 2 ? solve(problem, fields).answer : text.at(-1) + text.slice(1, -1) + text[0];
    return { ...row, output, group: `model ${i % 5}` };
  });
}

export const WORKING =
  'Take place 3 next: \\(\\frac{a}{b}\\) of the **moves** are left, so the answer keeps its "1" there.\nWe check {this} again. ';
const ENDINGS = [
  (x) => `\\boxed{${x}}`,
  (x) => `<answer>${x}</answer>`,
  (x) => `Final answer: ${x}`,
  (x) => `So it is **${x}**.`,
];

/** 3 KB of working, and the four usual endings in equal parts. */
const inProse = (rows) =>
  rows.map((row, i) => ({ ...row, output: `${WORKING.repeat(25)}\n${ENDINGS[(i >> 2) % 4](row.output)}` }));

const COLUMNS = ['id', 'problem', 's', 'digits', 'k', 'rule', 'output', 'group'];
const csv = (write) => (rows, start) =>
  (start === 0 ? `${COLUMNS}\n` : '') +
  withOutputs(rows)
    .map((row) => `${COLUMNS.map((name) => write(row[name]))}\n`)
    .join('');
const FORMS = {
  solved: jsonLines,
  graded: (rows) => jsonLines(withOutputs(rows)),
  csv: csv((cell) => cell),
  quoted: csv((cell) => (typeof cell === 'string' ? `"${cell}"` : cell)),
  prose: (rows) => jsonLines(inProse(withOutputs(rows))),
};

const files = new Map();

export function rowsFile(count, form = 'solved') {
  const name = `${count} ${form}`;
  if (!files.has(name)) {
    files.set(name, join(scratch(), 'rows'));
    for (let start = 0; start < count; start += 20_000) {
      const rows = distinctRows(20_000, `rows ${start}`).map((row, i) => ({ id: `r${start + i}`, ...row }));
      appendFileSync(files.get(name), FORMS[form](rows, start));
    }
  }
  return files.get(name);
}
