// Runs every `console` block of the docs in a fresh clone, and compares what it prints. "…" stands for any text.
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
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
