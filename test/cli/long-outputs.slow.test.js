import { expect, test } from 'vitest';
import { kmoves, shell } from '../support/processes.js';
import { parseLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const STICKS = 'matchstick-number';
const LONG = { 'z.in': '1 20000000 0', 'z.out': `${'1'.repeat(10_000_000)}9\n` };
const CHATTER = Array.from({ length: 600_000 }, (_, i) => `step ${i}`).join('\n');

async function inFolder(files, ...flags) {
  const { stdout, stderr } = await kmoves(['evaluate', scratch(files), '--problem', STICKS, '--json', ...flags]);
  return { lines: parseLines(stdout).map(({ id, verdict }) => [id, verdict]), summary: JSON.parse(stderr) };
}

test('solve streams the longest answer into check, on small heaps, and ends quietly when the pipe closes', async () => {
  const cwd = scratch({ in: '1 1000000000\n0\n' });
  const checked = await shell(`kmoves solve ${STICKS} in | kmoves check ${STICKS} in -`, cwd);
  expect(checked).toMatchObject({ code: 0, stderr: expect.stringMatching(/^ok /) });
  expect(await shell(`set -o pipefail; kmoves solve ${STICKS} in | head -c 3`, cwd)).toEqual({
    code: 0,
    stdout: '111',
    stderr: '',
  });
});

test('test judges the longest answer on a small heap', async () => {
  const cwd = scratch({ '1.in': '1 1000000000\n0\n' });
  expect(await shell(`kmoves test ${STICKS} . --timeout 200 -- "$NODE" "$CLI" solve ${STICKS}`, cwd)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('accepted'),
  });
});

test('generate compares an answer file of 500 MB with its own, on a small heap', async () => {
  const generate = `kmoves generate ${STICKS} --seed 1 --huge --shape limits --count 1 --out .`;
  expect(await shell(`${generate} && ${generate} && find . -size +400M`, scratch())).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('.ans'),
  });
});

test("evaluate accepts a folder's output of 10 MB", async () => {
  expect((await inFolder(LONG)).lines).toEqual([['z', 'accepted']]);
});

test('evaluate calls a flood malformed under its id, and extracts from files of any size', async () => {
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

test('evaluate extracts once from a long file, as check does', async () => {
  const cwd = scratch({
    'a.in': '1 3 1',
    'a.out': `${CHATTER}\n\\boxed{71</answer>7}`,
    'b.in': '1 3 1',
    'b.out': '“71”',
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
