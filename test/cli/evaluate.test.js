import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { kmoves } from '../support/processes.js';
import { jsonLines, parseLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const STICKS = 'matchstick-number';

describe('evaluate', () => {
  const inFolder = async (files, ...flags) => {
    const { stdout, stderr } = await kmoves(['evaluate', scratch(files), '--problem', STICKS, '--json', ...flags]);
    const summary = JSON.parse(stderr.trim().split('\n').at(-1));
    return { lines: parseLines(stdout).map(({ id, verdict, answer }) => [id, verdict ?? answer]), summary };
  };
  const LONG = { 'z.in': '1 20000000 0', 'z.out': `${'1'.repeat(10_000_000)}9\n` };
  const CHATTER = Array.from({ length: 600_000 }, (_, i) => `step ${i}`).join('\n');

  test("checks a folder's .out files, and never the jury's .ans in place of a missing one", async () => {
    const files = { '2.in': '1 3 1', '2.out': '17', '2.ans': '71', '10.in': '1 3 1', '10.ans': '71', ...LONG };
    expect(await inFolder(files)).toMatchObject({
      lines: [
        ['2', 'not_optimal'],
        ['10', 'malformed'],
        ['z', 'accepted'],
      ],
      summary: { unanswered: 1 },
    });
  });

  test('checks the .ans files of a folder without outputs, says so, and solves the rest', async () => {
    expect(await inFolder({ '1.in': '1 3 1', '1.ans': '71', 'more/a.in': '1 2 1' })).toMatchObject({
      lines: [
        ['1', 'accepted'],
        ['more/a', '11'],
      ],
      summary: { notes: expect.arrayContaining([expect.stringContaining('.ans files were checked')]) },
    });
  });

  test('runs each test once, though the folder links to itself', async () => {
    const folder = scratch({ 'runs/1.in': '1 3 1' });
    symlinkSync('.', join(folder, 'again'));
    symlinkSync('runs', join(folder, 'latest'));
    expect(parseLines((await kmoves(['evaluate', folder, '--problem', STICKS])).stdout)).toMatchObject([
      { id: 'runs/1' },
    ]);
  });

  test('calls a flood malformed under its id, and extracts from files of any size', async () => {
    const files = {
      'a.in': '1 3 1',
      'a.out': `<answer>71</answer>${CHATTER}`,
      ...LONG,
      'z.out': `So \\boxed{${LONG['z.out']}}`,
    };
    expect(await inFolder(files)).toMatchObject({
      lines: [
        ['a', 'malformed'],
        ['z', 'malformed'],
      ],
      summary: { unanswered: 0 },
    });
    expect((await inFolder(files, '--marked')).lines).toEqual([
      ['a', 'accepted'],
      ['z', 'accepted'],
    ]);
  });

  test('extracts once from a long file, and reads Windows-1252 as check does', async () => {
    const cwd = scratch({
      'a.in': '1 3 1',
      'a.out': `${CHATTER}\n\\boxed{71</answer>7}`,
      'b.in': '1 3 1',
      'b.out': Buffer.from('\x9371\x94', 'latin1'),
    });
    const lines = parseLines((await kmoves(['evaluate', '.', '--problem', STICKS, '--extract'], { cwd })).stdout);
    expect(lines).toMatchObject([
      { verdict: 'malformed', extracted: '71</answer>7' },
      { verdict: 'accepted', extracted: '71' },
    ]);
    for (const line of lines) {
      const { stdout } = await kmoves(['check', STICKS, `${line.id}.in`, `${line.id}.out`, '--extract', '--json'], {
        cwd,
      });
      expect(line).toMatchObject(JSON.parse(stdout));
    }
  });

  test("ends with a table in which a group's name stays text", async () => {
    const row = { problem: STICKS, input: '1 3 1', group: '\u001b[31mred\nx' };
    const { stderr } = await kmoves(['evaluate'], {
      input: jsonLines([
        { ...row, output: '71' },
        { ...row, output: '7' },
      ]),
    });
    expect(stderr.split('\n')[1].split(/ +/)).toEqual([
      '\\u001b[31mred\\u000ax',
      '2',
      '50.0%',
      '9.4–90.6%',
      '1',
      '1',
      '0',
      '0',
      '0',
      '0',
      '0',
    ]);
  });

  test('warns when nothing was checked but fields were ignored', async () => {
    const { code, stderr } = await kmoves(['evaluate'], {
      input: jsonLines([{ problem: STICKS, input: '1 3 1', response: '71' }]),
    });
    expect({ code, stderr }).toEqual({
      code: 0,
      stderr: expect.stringMatching(/warning: nothing was checked.*response/),
    });
  });

  test.each([
    [['rows', '--summary', 'rows'], 'would overwrite it'],
    [['rows', '--summary', 'absent/summary'], 'cannot write absent/summary'],
    [['rows', '--summary', 'rows/summary'], 'cannot write rows/summary: not a directory'],
    [['rows', '--summary', '.'], 'it is a folder'],
    [['rows', '--summary', ''], 'cannot write'],
    [['rows', '--url', 'localhost:3000'], 'must start with https://'],
    [['rows', '--rule', 'scoi'], 'one of statement'],
    [['.'], 'add --problem'],
  ])('%j is refused before any work', async (args, cause) => {
    const cwd = scratch({ rows: jsonLines([{ problem: STICKS, input: '1 3 1' }]) });
    expect(await kmoves(['evaluate', ...args], { cwd })).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });
});
