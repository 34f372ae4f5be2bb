// Runs every `console` block of the docs in a fresh clone, and compares what it prints. "…" stands for any text.
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { tasks } from '../../lib/index.js';
import { ROOT, run, startServer } from '../support/processes.js';
import { scratch } from '../support/scratch.js';

const PAGES = [
  'README.md',
  ...readdirSync(`${ROOT}docs`)
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const cwd = scratch();
let server;

const examples = PAGES.flatMap((page) =>
  [...readFileSync(ROOT + page, 'utf8').matchAll(/^```console\n([\s\S]*?)^```/gm)]
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((example) => {
      const [, command, output] = /^((?:.*\\\n)*.*)\n([\s\S]*)$/.exec(example);
      return { page, command, output };
    }),
);

beforeAll(async () => {
  for (const [file, ...args] of [
    ['git', 'clone', ROOT, '.'],
    ['npm', 'ci'],
  ]) {
    const { code, stderr } = await run(file, args, { cwd });
    expect(code, stderr).toBe(0);
  }
  server = await startServer({}, ['npm', 'start'], cwd);
});
afterAll(() => server.stop('SIGTERM'));

test('the README has examples', () => {
  expect(examples.filter(({ page }) => page === 'README.md').length).toBeGreaterThan(4);
});

test.each(examples)('$page: $command', async ({ command, output }) => {
  const script = `exec 2>&1; ${command.replaceAll('localhost:3000', new URL(server.url).host)}`;
  const { stdout } = await run('bash', ['-c', script], { cwd });
  const pattern = output
    .split('…')
    .map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('[\\s\\S]*');
  expect(stdout).toMatch(new RegExp(`^${pattern}$`));
});

const [, recipe] = /^```python\n([\s\S]*?)^```/m.exec(readFileSync(`${ROOT}docs/evaluating.md`, 'utf8'));

test('the reward function in Python gives each of four threads its own rewards', async () => {
  const made = [...tasks('matchstick-number', { rule: 'segments', split: 'train', count: 400 })];
  const calls = made.map(({ id, digits, answer }, i) => [id, `<answer>${i % 3 ? answer : digits}</answer>`]);
  const input = `${recipe}
from concurrent.futures import ThreadPoolExecutor
print([int(each) for each in ThreadPoolExecutor(4).map(lambda call: reward(*call), ${JSON.stringify(calls)})])`;
  const { stdout } = await run(`${ROOT}.ci/tools/python/bin/python`, ['-'], { cwd, input });
  expect(JSON.parse(stdout)).toEqual(made.map((_, i) => Number(i % 3 > 0)));
});

test('the reward function in Python rewards a marked right answer alone, and raises on a mistyped id', async () => {
  const [{ id, digits, answer }] = tasks('matchstick-number', { rule: 'segments', split: 'train', count: 1 });
  const replies = [`Ça va.\n<answer>${answer}</answer>`, `<answer>${digits}</answer>`, `It is ${answer}.`, ''];
  const input = `${recipe}
print([reward("${id}", reply) for reply in ${JSON.stringify(replies)}], flush=True)
reward("${id}x", "")`;
  expect(await run(`${ROOT}.ci/tools/python/bin/python`, ['-'], { cwd, input })).toEqual({
    code: 1,
    stdout: '[1.0, 0.0, 0.0, 0.0]\n',
    stderr: expect.stringMatching(/ValueError: .*fails its check/),
  });
});
