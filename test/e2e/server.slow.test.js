import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test as baseTest, expect } from 'vitest';
import { startServer, until } from '../support/processes.js';
import { evaluate, manyRows } from '../support/rows.js';
import { scratch } from '../support/scratch.js';
import { client } from '../support/stack.js';

/** `start` gives a server that is killed when its own test ends, so that tests can overlap. */
const test = baseTest.extend({
  start: ({ onTestFinished }, use) =>
    use(async (env, command) => {
      const server = await startServer({ KMOVES_DATA: scratch(), KMOVES_SCHEDULE_SECONDS: '0.2', ...env }, command);
      onTestFinished(() => server.stop('SIGKILL'));
      return Object.assign(server, { api: client(() => server.url) });
    }),
});
const endOf = async (server) => ({ code: await server.exited, output: server.output });

test("starts whatever the user's AWS settings are, prints a command to try, and stops cleanly", async ({ start }) => {
  // Reading this profile's credentials would run the command.
  const trap = join(scratch(), 'credentials-were-read');
  const config = join(
    scratch({ config: `[profile work]\ncredential_process = touch ${trap}\nuse_fips_endpoint = true\n` }),
    'config',
  );
  const server = await start({ AWS_PROFILE: 'work', AWS_CONFIG_FILE: config });
  expect(server.output).toContain(`curl -s ${server.url}/v1/dictionary-order/solve`);
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  await until(async () => (await server.api.post('/v1/matchstick-number/solve', '1 3 1')).json.cache === 'hit');
  expect({ code: await server.stop(), readCredentials: existsSync(trap) }).toEqual({ code: 0, readCredentials: false });
});

test.for(['SIGTERM', 'SIGKILL'])('stops when npm is ended by %s', async (signal, { start }) => {
  const server = await start({}, ['npm', 'start']);
  const isUp = () => server.api.get('/').then(Boolean, () => false);
  expect(await isUp()).toBe(true);
  await server.stop(signal);
  await until(async () => !(await isUp()), 20_000);
});

test('two servers run side by side, but share neither a port nor a data folder', async ({ start }) => {
  const KMOVES_DATA = scratch();
  const first = await start({ KMOVES_DATA });
  const samePort = await start({ PORT: new URL(first.url).port });
  expect(await endOf(samePort)).toEqual({
    code: 1,
    output: expect.stringMatching(/^kmoves: port \d+ is already in use.*\n$/),
  });
  const sameData = await start({ KMOVES_DATA });
  expect(await endOf(sameData)).toEqual({ code: 1, output: expect.stringContaining('is another server using it?') });
  for (const server of [first, await start()]) expect((await server.api.get('/v1/problems')).status).toBe(200);
});

test.for([
  [{ PORT: 'http' }, 'PORT must be'],
  [{ KMOVES_SCHEDULE_SECONDS: '0' }, 'KMOVES_SCHEDULE_SECONDS must be'],
  [{ KMOVES_API_KEYS: 'secret' }, 'entry 1 of KMOVES_API_KEYS must be owner:key'],
])('refuses to start with %j', async ([env, cause], { start }) => {
  expect(await endOf(await start(env))).toEqual({ code: 1, output: expect.stringContaining(cause) });
});

test('logs each of many overlapping requests under its own id', async ({ start }) => {
  const server = await start({ KMOVES_LOG_LEVEL: 'INFO' });
  const solve = (k) => fetch(`${server.url}/v1/matchstick-number/solve`, { method: 'POST', body: `1 ${k} 1` });
  const replies = await Promise.all(Array.from({ length: 20 }, (_, k) => solve(k)));
  const logged = () => [...server.output.matchAll(/"message":"request",.*"requestId":"(.*?)"/g)].map(([, id]) => id);
  await until(() => logged().length === replies.length);
  expect(logged().sort()).toEqual(replies.map(({ headers }) => headers.get('kmoves-request-id')).sort());
});

test("KMOVES_PUBLIC opens the problems' routes alone", async ({ start }) => {
  const { api } = await start({ KMOVES_PUBLIC: 'true', KMOVES_API_KEYS: 'a:b' });
  expect((await api.post('/v1/dictionary-order/solve', '1 0 a')).status).toBe(200);
  expect((await api.get('/v1/batches')).status).toBe(401);
});

test('gives the longest answer whole, as gzip', async ({ start }) => {
  const { url } = await start();
  const solve = { method: 'POST', body: '2 1000000000 02', headers: { accept: 'text/plain' } };
  let length = 0;
  let end = '';
  for await (const bytes of (await fetch(`${url}/v1/matchstick-number/solve`, solve)).body) {
    length += bytes.length;
    end = (end + Buffer.from(bytes.subarray(-5))).slice(-5);
  }
  expect({ length, end }).toEqual({ length: 500_000_003, end: '1195\n' });
});

// The next test runs during this one's pause.
test.concurrent('a client that pauses for longer than Node keeps an idle connection still gets whole replies', async ({
  start,
}) => {
  const { api, url } = await start();
  const rows = manyRows(300); // Small enough to be sent in full while nobody reads.
  const { resultsUrl } = await api.ended((await api.post('/v1/batches', rows)).json.id);
  const solve = { method: 'POST', body: '2 1000000000 02', headers: { accept: 'text/plain' } };
  const [results, answer] = await Promise.all([fetch(resultsUrl), fetch(`${url}/v1/matchstick-number/solve`, solve)]);
  await sleep(7000);

  let length = 0;
  for await (const bytes of answer.body) length += bytes.length;
  expect(length).toBe(500_000_003);
  expect(await results.text()).toBe((await evaluate(rows)).text);
});

test.concurrent('killed in mid-batch and started again, it finishes every batch', async ({ start }) => {
  const KMOVES_DATA = scratch();
  const rows = manyRows(50_000);
  const killed = await start({ KMOVES_DATA });
  writeFileSync(join(KMOVES_DATA, 'inbox', 'night.jsonl'), rows);
  const running = await until(async () =>
    (await killed.api.get('/v1/batches')).json.batches.find(({ done }) => done > 0),
  );
  await killed.stop('SIGKILL');
  expect(running.status).toBe('running');

  // No schedule fires after the first: the restart alone must do it.
  const { api } = await start({ KMOVES_DATA, KMOVES_SCHEDULE_SECONDS: '3600' });
  await until(() => existsSync(join(KMOVES_DATA, 'outbox', 'night.jsonl.summary.json')));
  expect(
    readFileSync(join(KMOVES_DATA, 'outbox', 'night.jsonl.results.jsonl'), 'utf8') === (await evaluate(rows)).text,
  ).toBe(true);
  expect((await api.get('/v1/batches')).json.batches).toMatchObject([{ id: running.id, done: 50_000 }]);
});
