import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { CLI, run } from '../support/processes.js';
import { evaluate, jsonLines, manyRows } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

/** Two of the three failed requests are mended, in chunks far from their own. */
const FAILURES = jsonLines(
  [
    ['row-1', '1', 1, 'model 1'],
    ['row-29999', '2999', 3, 'model 2'],
    ['absent', '1', 3, 'model 0'],
  ].map(([id, digits, k, group]) => ({ id, digits, k, group, error: 'expired' })),
);
const ROWS = FAILURES + manyRows(30_000);
/** Loaded into every thread. It tells of each that starts, and may end it. */
const SPY = `if (!require('node:worker_threads').isMainThread) {
  require('node:fs').appendFileSync('threads', '+');
  if (process.env.DIE) TextEncoder.prototype.encode = () => process.exit(7);
}`;

async function evaluateSpied(rows, args, { env, input } = {}) {
  const cwd = scratch({ rows, 'spy.cjs': SPY, threads: '' });
  const result = await run(
    process.execPath,
    ['--require', './spy.cjs', CLI, 'evaluate', '--summary', 'summary', ...args],
    { cwd, env, input },
  );
  const read = (name) => existsSync(join(cwd, name)) && readFileSync(join(cwd, name), 'utf8');
  return { ...result, threads: read('threads').length, summary: read('summary') };
}

test('the results and the summary are the same, byte for byte, on any number of threads', async () => {
  const expected = await evaluate(ROWS);
  expect(expected.summary).toMatchObject({ failedRequests: 3, missingReplies: 1 });
  for (const jobs of [1, 2, 3]) {
    const { code, stdout, summary, threads } = await evaluateSpied(ROWS, ['rows', '--jobs', String(jobs)]);
    expect({ code, threads, hasSameLines: stdout === expected.text, summary }).toEqual({
      code: 0,
      threads: jobs - 1,
      hasSameLines: true,
      summary: `${JSON.stringify(expected.summary, null, 2)}\n`,
    });
  }
});

test.each([
  ['a damaged gzip', gzipSync(ROWS).subarray(0, -20)],
  ['too many groups', ROWS + jsonLines(Array.from({ length: 9000 }, (_, i) => ({ group: i >> 2 })))],
])('so are the lines before %s', async (_, rows) => {
  const [one, three] = [
    await evaluateSpied(rows, ['rows', '--jobs', '1']),
    await evaluateSpied(rows, ['rows', '--jobs', '3']),
  ];
  expect({
    codeOnOne: one.code,
    codeOnThree: three.code,
    hasSameLines: one.stdout === three.stdout,
    printedMost: one.stdout.length > ROWS.length,
  }).toEqual({ codeOnOne: 2, codeOnThree: 2, hasSameLines: true, printedMost: true });
});

test('a small file, a pipe and huge rows start no thread', async () => {
  const huge = jsonLines([{ s: 'a', k: 0, note: 'x'.repeat(1_100_000) }]).repeat(40);
  expect(await evaluateSpied(huge, ['rows', '--jobs', '2'])).toMatchObject({ code: 0, threads: 0 });
  expect(await evaluateSpied(manyRows(1000), ['rows', '--jobs', '2'])).toMatchObject({ code: 0, threads: 0 });
  expect(await evaluateSpied('', ['--jobs', '2'], { input: ROWS })).toMatchObject({ code: 0, threads: 0 });
});

test('a thread that dies fails the command, and no line after its own is printed', async () => {
  const { code, stdout, stderr, summary } = await evaluateSpied(ROWS, ['rows', '--jobs', '2'], { env: { DIE: '1' } });
  expect({ code, stderr, summary }).toEqual({
    code: 2,
    stderr: expect.stringContaining('a grading thread died'),
    summary: false,
  });
  expect((await evaluate(ROWS)).text.startsWith(stdout)).toBe(true);
});

test('Ctrl-C ends it, though its threads are busy and its reader has stopped', async () => {
  const child = spawn(process.execPath, [CLI, 'evaluate', 'rows', '--jobs', '2'], {
    cwd: scratch({ rows: ROWS.repeat(3) }),
  });
  let bytes = 0;
  child.stdout.on('data', (piece) => {
    bytes += piece.length;
    if (bytes > 2 * ROWS.length && child.kill('SIGINT')) child.stdout.pause();
  });
  const [code, signal] = await once(child, 'exit');
  expect({ code, signal }).toEqual({ code: null, signal: 'SIGINT' });
});
