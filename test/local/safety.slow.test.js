import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { explainCrash } from '../../lib/local/emulators.js';
import { ROOT, startServer, until } from '../support/processes.js';
import { evaluate, manyRows } from '../support/rows.js';
import { scratch } from '../support/scratch.js';
import { client, startTestStack } from '../support/stack.js';

const ROWS = manyRows(3);
const statusOf = (url, options) =>
  new Promise((resolve, reject) =>
    request(url, options, (reply) => resolve(reply.resume().statusCode))
      .on('error', reject)
      .end(),
  );

async function start(env) {
  const server = await startServer({ KMOVES_DATA: scratch(), KMOVES_SCHEDULE_SECONDS: '0.2', ...env });
  onTestFinished(() => server.stop('SIGKILL'));
  return Object.assign(server, { api: client(() => server.url) });
}

test('without keys, a foreign Host or Origin is refused, unless a setting names it', async () => {
  const { url } = await start({ KMOVES_HOSTS: 'tunnel.example, box:8080', KMOVES_ORIGINS: 'http://localhost:5173' });
  const expected = [
    [{}, 200],
    [{ origin: url }, 200],
    [{ host: 'localhost:9000', origin: 'http://localhost:9000' }, 200],
    [{ host: 'tunnel.example', origin: 'https://tunnel.example' }, 200],
    [{ host: 'box:8080' }, 200],
    [{ origin: 'https://other.example' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
    [{ origin: 'http://localhost:5173' }, 200],
    [{ origin: 'http://localhost:5174' }, 403],
    [{ host: 'other.example', origin: 'http://localhost:5173' }, 403],
    [{ host: 'localhost.other.example' }, 403],
  ];
  for (const [headers, status] of expected)
    expect(await statusOf(`${url}/v1/batches`, { headers }), JSON.stringify(headers)).toBe(status);
  expect(await (await fetch(url, { headers: { origin: 'https://other.example' } })).text()).toContain('KMOVES_ORIGINS');
});

test('a link opens only its own object, by its own method, until it expires; and the stores open to no one', async () => {
  const stack = await startTestStack();
  onTestFinished(stack.stop);
  const api = client(() => stack.url);
  const { upload, url } = (await api.post('/v1/uploads')).json;
  const put = (target) => statusOf(target, { method: 'PUT' });

  expect((await fetch(url, { method: 'PUT', body: ROWS })).status).toBe(200);
  const { resultsUrl } = await api.ended((await api.post(`/v1/batches?upload=${upload}`)).json.id);
  expect(await (await fetch(resultsUrl)).text()).toBe((await evaluate(ROWS)).text);
  const refused = [
    statusOf(url),
    put(resultsUrl),
    put(url.replace(upload, 'other')),
    put(url.replace('expires=', 'expires=9')),
    statusOf(resultsUrl.replace(/batches\/.*\?/, '?')),
    statusOf(resultsUrl.split('?')[0]),
    ...Object.values(stack.emulators.endpoints).map((endpoint) => statusOf(`${endpoint}/kmoves`)),
  ];
  expect(new Set(await Promise.all(refused))).toEqual(new Set([403]));

  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_601_000);
  expect(await statusOf(resultsUrl).finally(() => clock.mockRestore())).toBe(403);
});

test('a link outlives a restart, and the parts of a killed upload do not', async () => {
  const KMOVES_DATA = scratch();
  const first = await start({ KMOVES_DATA });
  const { url } = (await first.api.post('/v1/uploads')).json;
  await first.stop('SIGKILL');
  const parts = join(KMOVES_DATA, 's3/kmoves/._S3rver_uploads/killed');
  mkdirSync(parts, { recursive: true });

  await start({ KMOVES_DATA, PORT: new URL(url).port });
  expect((await fetch(url, { method: 'PUT', body: ROWS })).status).toBe(200);
  expect(existsSync(parts)).toBe(false);
});

test('each file of an awkward inbox gets one summary, or one line that says why not', async () => {
  const longest = 'x'.repeat(209);
  const names = ['a blocked', 'carriage\rreturn', longest, 'y'.repeat(210), 'z'];
  const KMOVES_DATA = scratch({
    ...Object.fromEntries(names.map((name) => [`inbox/${name}`, ROWS])),
    'outbox/a blocked.summary.json/file': '',
  });
  symlinkSync('.', join(KMOVES_DATA, 'inbox/latest'));
  writeFileSync(Buffer.concat([Buffer.from(join(KMOVES_DATA, 'inbox/caf')), Buffer.from([0xe9])]), ROWS);

  const server = await start({ KMOVES_DATA });
  await until(() => [longest, 'z'].every((name) => existsSync(join(KMOVES_DATA, `outbox/${name}.summary.json`))));
  await until(() => server.output.includes('Could not write'));
  expect((await server.api.get('/v1/batches')).json.batches).toHaveLength(3);
  expect(server.output.match(/^(Skipped|Could not).*/gm).sort()).toEqual(
    ['outbox/a blocked', 'not UTF-8', 'carriage return', 'over 209 bytes'].map((cause) =>
      expect.stringContaining(cause),
    ),
  );
});

test('a good pair that could not reach the outbox folder is not lost to a failure', async () => {
  const KMOVES_DATA = scratch({ 'inbox/a': ROWS, 'outbox/a.summary.json/in the way': '' });
  const blocked = await start({ KMOVES_DATA });
  await until(() => blocked.output.includes('Could not write'));
  writeFileSync(join(KMOVES_DATA, 'inbox/a'), 'no rows here');
  await until(() => existsSync(join(KMOVES_DATA, 's3/kmoves/outbox/a.last-good.summary.json._S3rver_object')));
  await blocked.stop('SIGKILL');
  rmSync(join(KMOVES_DATA, 'outbox/a.summary.json'), { recursive: true });

  await start({ KMOVES_DATA });
  const read = (name) => readFile(join(KMOVES_DATA, 'outbox', name), 'utf8').catch(() => '');
  await until(async () => (await read('a.summary.json')).includes('"status": "failed"'));
  expect(await read('a.last-good.results.jsonl')).toBe((await evaluate(ROWS)).text);
});

test('results that could not reach the outbox folder come at the next schedule', async () => {
  const KMOVES_DATA = scratch({ 'inbox/a': ROWS, 'outbox/a.results.jsonl/in the way': '' });
  const server = await start({ KMOVES_DATA });
  await until(() => server.output.includes('Could not write'));
  rmSync(join(KMOVES_DATA, 'outbox/a.results.jsonl'), { recursive: true });
  await until(() => existsSync(join(KMOVES_DATA, 'outbox/a.summary.json')));
  expect(await readFile(join(KMOVES_DATA, 'outbox/a.results.jsonl'), 'utf8')).toBe((await evaluate(ROWS)).text);
});

test('a bundle that throws as it loads makes the server fail with that error', async () => {
  const cwd = scratch({ 'package.json': '{"type":"module"}' });
  for (const name of ['build', 'serverless.yml']) cpSync(ROOT + name, join(cwd, name), { recursive: true });
  symlinkSync(`${ROOT}node_modules`, join(cwd, 'node_modules'));
  writeFileSync(join(cwd, 'build/functions/schedule.cjs'), 'throw new Error("the bundle is broken")');
  const server = await startServer({}, undefined, cwd);
  expect({ code: await server.exited, output: server.output }).toEqual({
    code: 1,
    output: expect.stringContaining('the bundle is broken'),
  });
});

test('a damaged data folder and a full disk are each called by their name', async () => {
  const server = await start({ KMOVES_DATA: scratch({ 'dynamodb/CURRENT': 'garbage' }) });
  expect(await server.exited).toBe(1);
  expect(server.output).toMatch(/^kmoves: the data in .* is damaged.*\n$/);
  const full = Object.assign(new Error('IO error: 000003.log: No space left on device'), { code: 'LEVEL_IO_ERROR' });
  expect(explainCrash(full, 'data').message).toContain('the disk that holds data is full');
});

test('each bad night is logged once, with its cause, also where only the outbox folder can tell', async () => {
  const KMOVES_DATA = scratch({ 'inbox/a': 'digits,k,output\n1,3,71\n' });
  const server = await start({ KMOVES_DATA });
  await until(() => existsSync(join(KMOVES_DATA, 'outbox/a.summary.json')));
  const causes = () => server.output.match(/(?<=could not be graded, as )[\w ]+/g) ?? [];
  for (const [night, rows] of ['digits,k\n1,3\n', 'no rows here', 'digits,k\n1,4\n'].entries()) {
    writeFileSync(join(KMOVES_DATA, 'inbox/a'), rows);
    await until(() => causes().length > night);
  }
  expect(causes()).toEqual(['it has no answer to check', 'its batch failed', 'it has no answer to check']);
});
