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
