import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { kmoves } from '../support/processes.js';
import { scratch } from '../support/scratch.js';

const node = (source) => [process.execPath, '-e', `const fs = require('fs'); ${source}`];
const sh = (script) => ['sh', '-c', script];

/** Runs a program on one test whose answer is its own last line. However the run ends, it must leave no file behind. */
async function resultOf(command, timeout = '60') {
  const TMPDIR = scratch();
  const args = ['test', 'dictionary-order', scratch({ '1.in': '3 0\ncab\n' }), '--json', '--timeout', timeout];
  const { stdout } = await kmoves([...args, '--', ...command], { env: { TMPDIR } });
  expect(readdirSync(TMPDIR)).toEqual([]);
  return JSON.parse(stdout);
}

test.each([
  ['reads /dev/stdin in Node', node(`console.log(fs.readFileSync('/dev/stdin', 'utf8').split('\\n')[1])`)],
  [
    'sizes its input, and reads from the middle of it',
    node(`const word = Buffer.alloc(fs.fstatSync(0).size - 4);
      fs.readSync(0, word, 0, word.length, 4);
      fs.writeFileSync('/dev/stdout', word);`),
  ],
  [
    'reads lines as they come',
    node(`const lines = [];
      require('readline').createInterface({ input: process.stdin })
        .on('line', (line) => lines.push(line))
        .on('close', () => { console.log(lines[1]); process.exit(); });`),
  ],
  ['opens all three streams by name', sh('echo start > /dev/stderr; tail -n 1 /dev/stdin > /dev/stdout')],
  ['appends to its output by name', sh('printf c; printf a >> /dev/stdout; echo b >> /dev/stdout')],
  ['starts its output again', sh('echo draft; tail -n 1 > /dev/stdout')],
  ['leaves a child that holds its streams', sh('sleep 600 & tail -n 1')],
])('a right program that %s is accepted', async (_, command) => {
  expect(await resultOf(command)).toMatchObject({ verdict: 'accepted' });
});

test.each([
  ['never stops printing', 'flood', sh('yes > /dev/stdout')],
  ['prints one byte too many, and ends', 'flood', sh('head -c 4000001 /dev/zero')],
  ['prints as much as it may', 'malformed', sh('head -c 4000000 /dev/zero')],
  ['never stops logging', 'timeout', sh('yes >&2'), '0.1'],
])('a program that %s gets the verdict %s', async (_, verdict, command, timeout) => {
  expect(await resultOf(command, timeout)).toMatchObject({ verdict });
});

test.each([
  ['CRLF', '3  0\r\ncab\r\n'],
  ['a byte order mark', '\ufeff3  0\r\ncab\r\n'],
  ['UTF-16', Buffer.from('\ufeff3  0\r\ncab\r\n', 'utf16le')],
])('a test that was saved with %s reaches the program as a judge would give it', async (_, saved) => {
  const cwd = scratch({ '1.in': saved, expected: '3  0\ncab\n' });
  const tested = await kmoves(['test', 'dictionary-order', '1.in', '--', ...sh('cmp - expected && echo cab')], { cwd });
  expect(tested).toMatchObject({ code: 0, stdout: expect.stringContaining('accepted') });
});

test.each([
  [['stress', 'dictionary-order'], 'p.py'],
  [['stress', 'dictionary-order'], './p.py'],
  [['test', 'dictionary-order', '1.in'], 'p.py'],
  [['test', 'dictionary-order', '1.in'], './p.py'],
])('%j on the source file %s says how to run it', async (args, file) => {
  expect(await kmoves([...args, '--', file], { cwd: scratch({ 'p.py': 'print(1)', '1.in': '1 0\na\n' }) })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/cannot run \S*p\.py as it is: name its interpreter.*compile it.*\.\/a\.out/),
  });
});

test('a huge log does not stay on the disk, and its end is still shown', async () => {
  const logsThenWaits = node(`fs.writeSync(2, Buffer.alloc(51e6, 'x'));
    while (fs.fstatSync(2).size > 1e6);
    fs.appendFileSync('/dev/stderr', 'late');
    console.log('cab');`);
  expect(await resultOf(logsThenWaits)).toMatchObject({
    verdict: 'accepted',
    stderr: 'late'.padStart(2000, 'x'),
  });
});

test('a temporary folder that cannot be used is named, and gives no verdict', async () => {
  const cwd = scratch({ '1.in': '1 0\na\n' });
  const TMPDIR = join(cwd, 'absent');
  expect(await kmoves(['test', 'dictionary-order', '.', '--', 'cat'], { cwd, env: { TMPDIR } })).toEqual({
    code: 2,
    stdout: '',
    stderr: `kmoves: cannot use the temporary folder ${TMPDIR}: no such file or directory\n`,
  });
});
