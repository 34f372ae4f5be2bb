import { describe, expect, test } from 'vitest';
import { kmoves } from '../support/processes.js';
import { jsonLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const STICKS = 'matchstick-number';

describe('evaluate', () => {
  test("ends with a table in which a group's name stays text", async () => {
    const row = { problem: STICKS, input: '1 3 1', group: '\u001b[31mred\nx' };
    const { stderr } = await kmoves(['evaluate'], {
      input: jsonLines([
        { ...row, output: '71' },
        { ...row, output: '7' },
      ]),
    });
    expect(stderr.split('\n')[1].split(/ +/).slice(0, 6)).toEqual([
      '\\u001b[31mred\\u000ax',
      '2',
      '50.0%',
      '9.4–90.6%',
      '1',
      '1',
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
    [['.', '--problem', STICKS, '--fields', 'group:name'], "only the output files' ending"],
    [['.', '--problem', STICKS, '--fields', 'output:s'], 'write output:.s'],
  ])('%j is refused before any work', async (args, cause) => {
    const cwd = scratch({ rows: jsonLines([{ problem: STICKS, input: '1 3 1' }]) });
    expect(await kmoves(['evaluate', ...args], { cwd })).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });
});
