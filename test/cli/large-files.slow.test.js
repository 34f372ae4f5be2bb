import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kmoves, shell } from '../support/processes.js';
import { jsonLines, parseLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const SMALL_HEAP = { NODE_OPTIONS: '--max-old-space-size=64' };
const REFUSED = { code: 2, stdout: '', stderr: expect.stringContaining('split the file') };
const many = (count, rowOf) => jsonLines(Array.from({ length: count }, (_, id) => ({ id, ...rowOf() })));

test.each([
  ['long', 8, 80, 'a'.repeat(1_000_000)],
  ['short', 40_000, 600_000, 'ba'],
])('--cases refuses more %s cases than memory holds, and joins as many as it does', async (_, few, tooMany, s) => {
  const cases = (count) => many(count, () => ({ s, k: 0 }));
  const cwd = scratch({ few: cases(few), many: cases(tooMany), replies: jsonLines([{ id: 1, output: 'a' }]) });
  const joinTo = (file) => kmoves(['evaluate', 'replies', '--cases', file], { cwd, env: SMALL_HEAP });
  expect(await joinTo('many')).toEqual(REFUSED);
  expect(parseLines((await joinTo('few')).stdout)).toHaveLength(few);
});

test('compare refuses more results than memory holds, and pairs as many as it does', async () => {
  const results = (count) => many(count, () => ({ verdict: 'accepted' }));
  const cwd = scratch({ few: results(80_000), many: results(900_000) });
  const compare = (file) => kmoves(['compare', file, file, '--json'], { cwd, env: SMALL_HEAP });
  expect(await compare('many')).toEqual(REFUSED);
  expect(JSON.parse((await compare('few')).stdout).paired).toBe(80_000);
});

test('a few cases join where address space is limited', async () => {
  const cwd = scratch({ cases: many(4, () => ({ s: 'ba', k: 2 })), replies: many(4, () => ({ output: 'ab' })) });
  const script = 'ulimit -v 4000000; "$NODE" "$CLI" evaluate replies --cases cases --min-score 1';
  expect(await shell(script, cwd)).toMatchObject({ code: 0 });
});

test("requests past a provider's limit come with a command that cuts them into even .jsonl files", async () => {
  const cwd = scratch();
  const { code, stderr } = await shell(
    'kmoves tasks dictionary-order --seed 1 --count 50001 --format openai --model M > FILE',
    cwd,
  );
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringMatching(/^warning: 50,001 requests.*-l 25001/) });
  await shell(stderr.split('"')[1], cwd);
  expect(readdirSync(cwd)).toEqual(['FILE', 'part-aa.jsonl', 'part-ab.jsonl']);
});

test("gemini requests past Vertex's limit say whose limit it is", async () => {
  const command = 'kmoves tasks dictionary-order --seed 1 --count 200001 --format gemini > /dev/null';
  expect(await shell(command)).toMatchObject({ code: 0, stderr: expect.stringMatching(/at Vertex\..*-l 100001/) });
});
