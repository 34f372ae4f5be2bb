import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listFiles } from '../../lib/support/folder.js';
import { CLI, kmoves, run } from '../support/processes.js';
import { parseLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const STICKS = 'matchstick-number';

describe('listing a folder', () => {
  test('skips hidden files and folders, and lock files', () => {
    const names = ['1.in', '.1.in', '~$1.in', '.old/1.in', 'more/.ipynb_checkpoints/1-checkpoint.in'];
    const folder = scratch(Object.fromEntries(names.map((name) => [`.tests/${name}`, ''])));
    expect(listFiles(join(folder, '.tests'))).toEqual({ names: ['1.in'], troubles: [] });
  });

  test('follows links, and gives each file once, under its own name if it has one', () => {
    const [folder, elsewhere] = [scratch({ 'runs/1.in': '', '.store/2.in': '' }), scratch({ '3.in': '' })];
    for (const [name, target] of Object.entries({ again: '.', latest: 'runs', shown: '.store', far: elsewhere }))
      symlinkSync(target, join(folder, name));
    for (const name of ['a', 'b']) symlinkSync('.', join(elsewhere, name));
    expect(listFiles(folder).names.sort()).toEqual(['far/3.in', 'runs/1.in', 'shown/2.in']);
  });

  test('a folder that cannot be read is named, unless it is hidden', async () => {
    const cwd = scratch({
      'lone.cjs': readFileSync(CLI),
      'a/.locked/1.in': '',
      'a/1.in': '1 0\n1\n',
      'b/locked/1.in': '',
    });
    chmodSync(cwd, 0o755);
    for (const name of ['a/.locked', 'b/locked']) {
      chmodSync(join(cwd, name), 0);
      onTestFinished(() => chmodSync(join(cwd, name), 0o755));
    }
    const uid = process.getuid() || 65534; // Root can read any folder.
    const validate = (folder) => run(process.execPath, ['lone.cjs', 'validate', STICKS, folder], { cwd, uid });
    expect(await validate('a')).toMatchObject({ code: 0, stderr: '1 of 1 file valid\n' });
    expect(await validate('b')).toMatchObject({ code: 2, stderr: expect.stringContaining('cannot read b/locked') });
  });
});

describe('evaluate DIR', () => {
  async function evaluate(files, ...flags) {
    const { code, stdout, stderr } = await kmoves([
      'evaluate',
      scratch(files),
      '--problem',
      STICKS,
      '--json',
      ...flags,
    ]);
    const lines = parseLines(stdout).map(({ id, verdict, answer }) => [id, verdict ?? answer]);
    return { code, lines, summary: JSON.parse(stderr) };
  }

  test("checks the .out files, and never the jury's .ans in place of a missing one", async () => {
    const files = { '2.in': '1 3 1', '2.out': '17', '2.ans': '71', '10.in': '1 3 1', '10.ans': '71' };
    expect(await evaluate(files)).toMatchObject({
      lines: [
        ['2', 'not_optimal'],
        ['10', 'malformed'],
      ],
      summary: { unanswered: 1 },
    });
  });

  test('gives no score if no test has an output, whatever else the folder holds', async () => {
    const files = { '1.in': '1 3 1', '1.ans': '71', 'more/b.in': '1 2 1', 'a.out': 'a program' };
    expect(await evaluate(files, '--min-score', '0')).toMatchObject({
      code: 1,
      lines: [
        ['1', '71'],
        ['more/b', '11'],
      ],
      summary: { score: null },
    });
  });

  test("reads Polygon's layout, and no hidden copy", async () => {
    const files = { '01': '1 3 1', '01.a': '71', '01.out': '71', '.old/01': '1 3 1', '.old/1.in': '1 3 1' };
    expect(await evaluate(files, '--min-score', '1')).toMatchObject({ code: 0, lines: [['01', 'accepted']] });
  });

  test.each(['a', '.s', 'model.txt'])('--fields output:%s checks the files with that ending', async (ending) => {
    const files = { '01': '1 3 1', '01.out': '17', [`01.${ending.replace(/^\./, '')}`]: '71', '02': '1 3 1' };
    expect(await evaluate(files, '--fields', `output:${ending}`)).toMatchObject({
      lines: [
        ['01', 'accepted'],
        ['02', 'malformed'],
      ],
      summary: { notes: ['1 row had no answer.'] },
    });
  });
});

describe.each([
  ['.txt', '.txt'],
  ['', ''],
  ['', '.out'],
  ['.in', '.out'],
])("AtCoder's in/NAME%s beside out/NAME%s", (ending, answerEnding) => {
  const files = {
    [`c/in/2${ending}`]: '1 3\n1\n',
    [`c/in/sample_1${ending}`]: '2 1\n41\n',
    [`c/out/2${answerEnding}`]: '71\n',
    [`c/out/sample_1${answerEnding}`]: '71\n',
  };

  test.each([
    ['c', '.'],
    ['c/in/', '.'],
    ['.', 'c/in'],
  ])('is read as %s from %s, with the answers in out/', async (folder, from) => {
    const cwd = join(scratch(files), from);
    const testing = ['test', STICKS, folder, '--', 'echo', '71'];
    const evaluating = ['evaluate', folder, '--problem', STICKS, '--json'];
    const summary = async (...flags) => JSON.parse((await kmoves([...evaluating, ...flags], { cwd })).stderr);
    expect(await kmoves(['validate', STICKS, folder], { cwd })).toMatchObject({ stderr: '2 of 2 files valid\n' });
    expect(await kmoves(testing, { cwd })).toMatchObject({ code: 0, stderr: expect.stringContaining('Passed 2 of 2') });
    expect(await summary()).toMatchObject({ total: 2, solved: 2, score: null });
    expect(await summary('--fields', 'output:ans')).toMatchObject({ total: 2, score: 1 });

    const wrong = join(scratch({ ...files, [`c/out/2${answerEnding}`]: '11\n' }), from);
    expect(await kmoves(testing, { cwd: wrong })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`out/2${answerEnding} is wrong`),
    });
  });
});

describe('test', () => {
  const files = { 'a/1.in': '1 3 1', 'a/2.in': '1 3 1', 'b/3.in': '1 3 1', 'c/1.in': '1 3 1' };
  const testing = (...args) => kmoves(['test', STICKS, '--json', ...args], { cwd: scratch(files) });

  test.each([
    [
      ['a/1.in', 'a/2.in', 'b'],
      ['1', '2', '3'],
    ],
    [
      ['a', '--timeout', '9', 'c'],
      ['a/1.in', 'a/2.in', 'c/1.in'],
    ],
  ])('takes all of %j before the --', async (paths, ids) => {
    const { code, stdout } = await testing(...paths, '--', 'sh', '-c', 'echo 71', '--', 'a');
    expect({ code, ids: parseLines(stdout).map(({ id }) => id) }).toEqual({ code: 0, ids });
  });

  test.each([[['a', 'b']], [['a', '--']], [['--', 'echo', '71']]])('refuses %j', async (args) => {
    expect(await testing(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining('TESTS… -- COMMAND…') });
  });
});
