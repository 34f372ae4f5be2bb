import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { CLI, kmoves, run } from '../support/processes.js';
import { parseLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const GOOD = '{"problem":"dictionary-order","s":"ba","k":2}\n';
const megabytes = (count, text) => new Array(count).fill(gzipSync(Buffer.alloc(1_000_000, text)));

/** Evaluates gzip members joined end to end, on a 256 MB heap. Gives the last of what it printed. */
async function evaluateOnSmallHeap(parts) {
  const file = join(scratch(), 'rows.gz');
  await pipeline(
    parts.map((part) => (typeof part === 'string' ? gzipSync(part) : part)),
    createWriteStream(file),
  );
  const script = '"$0" --max-old-space-size=256 "$1" evaluate "$2" | tail -n 2';
  return run('bash', ['-o', 'pipefail', '-c', script, process.execPath, CLI, file]);
}

test.each([
  ['a line of 500 MB', () => ['{"s":"', ...megabytes(500, 'a'), '"}\n'], 'over 4,000,000 bytes'],
  ['deep nesting', () => ['{"s":', ...megabytes(3, '['), '\n'], 'nested more than 64'],
  [
    'a million empty objects',
    () => [`{"output":[${'{},'.repeat(1_000_000)}{}],"problem":"dictionary-order","s":"a","k":0}\n`],
    'output must be',
  ],
  [
    'runs that repeat 10^15 times',
    () => ['{"problem":"matchstick-number","input":"1 3 1","output":[{"text":"1","repeat":1e15}]}\n'],
    'runs add up',
  ],
])('%s is one error line, and the batch goes on', async (_, parts, cause) => {
  const { code, stdout } = await evaluateOnSmallHeap([...parts(), GOOD]);
  expect({ code, lines: stdout.split('\n') }).toEqual({
    code: 0,
    lines: [expect.stringContaining(cause), expect.stringContaining('"answer":"ab"'), ''],
  });
});

test.each([
  ['a gzip of over 1 GB of blanks', () => megabytes(1001, ' '), 'over 1,000,000,000 bytes'],
  ['a gzip of over 1 GB of zeros', () => megabytes(1001, '\0'), 'not text'],
  ['a gzip of over 1 GB in one array element', () => ['[{"s":"', ...megabytes(1001, 'a')], 'over 1,000,000,000 bytes'],
  [
    'a million groups',
    () => [Array.from({ length: 1_000_000 }, (_, i) => `{"group":${i}}\n`).join('')],
    'over 1,000 groups',
  ],
  ['over a million rows', () => [GOOD.repeat(1_000_001)], 'over 1,000,000 rows'],
  ['a CSV cell of 500 MB', () => ['s,k\n"', ...megabytes(500, 'a')], 'a quote that is never closed'],
  ['a CSV row of 500 million cells', () => ['s,k\n', ...megabytes(500, ',')], 'over 16,384 columns'],
  [
    'a wide header that repeats five million times',
    () => [`s,k${','.repeat(16_000)}\n`, ...megabytes(20, 's,k\n')],
    'repeated headers',
  ],
  ['a CSV of 500 million blank lines', () => ['s,k\n', ...megabytes(500, '\n')], 'blank rows'],
])('%s is refused', async (_, parts, cause) => {
  expect(await evaluateOnSmallHeap(parts())).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test('a hundred field names of 3.9 MB are not kept', async () => {
  const name = gzipSync(Buffer.alloc(3_900_000, 'x'));
  const rows = Array.from({ length: 100 }, (_, i) => [`{"s":"a","k":0,"${i}`, name, '":0}\n']);
  expect((await evaluateOnSmallHeap(rows.flat())).code).toBe(0);
});

test('a file of cases may be over 1 GB, as a million tasks with their prompts are', async () => {
  const prompt = gzipSync(Buffer.alloc(1_000_000, 'x'));
  const cases = Array.from({ length: 1001 }, (_, id) => [
    gzipSync(`{"id":${id},"s":"ba","k":2,"prompt":"`),
    prompt,
    gzipSync('"}\n'),
  ]);
  const cwd = scratch({ cases: Buffer.concat(cases.flat()), replies: '{"id":1000,"output":"ab"}\n' });
  const { code, stdout } = await kmoves(['evaluate', 'replies', '--cases', 'cases'], { cwd });
  const lines = parseLines(stdout);
  expect({ code, lines: lines.length }).toEqual({ code: 0, lines: 1001 });
  expect(lines.slice(0, 2)).toMatchObject([{ verdict: 'accepted' }, { id: 0 }]);
});
