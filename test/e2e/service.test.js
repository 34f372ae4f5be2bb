// The whole service, with keys. Every reply is held against the OpenAPI document, and every AWS call against its role.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openApiDocument } from '../../lib/http/openapi.js';
import { OPERATIONS } from '../../lib/http/site-routes.js';
import { readService } from '../../lib/local/service.js';
import { replyChecker } from '../support/openapi.js';
import { kmoves, until } from '../support/processes.js';
import { hold } from '../support/proxy.js';
import { failure } from '../support/replies.js';
import { callsOutsideRole } from '../support/roles.js';
import { evaluate, manyRows } from '../support/rows.js';
import { scratch } from '../support/scratch.js';
import { client, startTestStack } from '../support/stack.js';

const ENV = {
  KMOVES_API_KEYS: 'red:red-old, red:red-new,blue:blue-key,inbox:inbox-key',
  KMOVES_INBOX_OPTIONS: 'extract=true',
  KMOVES_ORIGINS: 'https://page.example',
};
const ROWS = manyRows(20);
const SOLVE_WORD = '/v1/dictionary-order/solve';
const SOLVE_NUMBER = '/v1/matchstick-number/solve';
const FORM = { 'content-type': 'application/x-www-form-urlencoded' };

const replies = replyChecker(JSON.parse(JSON.stringify(openApiDocument(OPERATIONS))));
const as = (key) => client(() => stack.url, key, replies.check);
const [red, blue] = [as('red-old'), as('blue-key')];
let stack;

async function start(folder) {
  stack = await startTestStack(ENV, folder);
}
const holdWorkers = () => hold(stack.proxies.worker, ({ action }) => action === 's3:PutObject');

beforeAll(() => start());
afterEach(async () => {
  await stack.settle();
  for (const [name, { calls }] of Object.entries(stack.proxies)) expect(callsOutsideRole(name, calls)).toEqual([]);
});
afterAll(() => stack.stop());

describe('solving', () => {
  test('misses the cache and then hits it, whatever form the case has', async () => {
    const first = await red.post(SOLVE_WORD, '8 2 atcoders', FORM);
    expect(first.json).toMatchObject({ answer: 'actoders', moves: 2, cache: 'miss' });
    const utf16 = Buffer.from('\ufeff8 2\r\natcoders\r\n', 'utf16le');
    for (const body of [{ s: 'atcoders', k: 2 }, utf16]) {
      expect((await red.post(SOLVE_WORD, body, FORM)).json).toEqual({ ...first.json, cache: 'hit' });
    }
    expect((await red.post(`${SOLVE_WORD}?cache=false`, '7 2 atcoder')).json.cache).toBe('skipped');
  });

  test('keeps the rules apart in the cache', async () => {
    const under = async (rule) => (await red.post(`${SOLVE_NUMBER}?rule=${rule}`, { digits: '007', k: 4 })).json;
    expect([await under('statement'), await under('conserved'), await under('segments')]).toMatchObject([
      { answer: '11997', cache: 'miss' },
      { answer: '11971', cache: 'miss' },
      { answer: '11701', cache: 'miss' },
    ]);
  });

  test('caches an answer up to the size of an item, and skips a larger one', async () => {
    const status = async (path, body) => (await red.post(path, body)).json.cache;
    const largest = { s: 'a'.repeat(400_000), k: 0 };
    expect(await status(SOLVE_WORD, largest)).toBe('miss');
    expect(await status(SOLVE_WORD, largest)).toBe('hit');
    expect(await status(SOLVE_NUMBER, { digits: '8'.repeat(1_000_000), k: 1e9, rule: 'segments' })).toBe('skipped');
    expect(await status(SOLVE_NUMBER, { digits: '8'.repeat(200_000), k: 1e9, rule: 'segments' })).toBe('skipped');
  });

  test('gives the longest answer as runs, and refuses it as plain text without gzip', async () => {
    const body = '2 1000000000 02';
    expect((await red.post(SOLVE_NUMBER, body)).json.runs).toEqual([
      { text: '1', repeat: 500_000_000 },
      { text: '95', repeat: 1 },
    ]);
    const refused = await red.post(SOLVE_NUMBER, body, { accept: 'text/plain', 'accept-encoding': 'identity' });
    expect(refused).toMatchObject(failure(406, 'curl --compressed'));
    expect((await red.post(SOLVE_NUMBER, '1 3 1', { accept: 'text/plain' })).text).toBe('71\n');
  });

  test('refuses two tokens that curl -d may have made of three, and no others', async () => {
    const segments = `${SOLVE_NUMBER}?rule=segments`;
    expect((await red.post(segments, '1 31', FORM)).json.error.message).toContain('--data-binary');
    expect((await red.post(SOLVE_WORD, '7 2atcoder', FORM)).json.error.message).toContain('--data-binary');
    expect((await red.post(segments, '1 31\n', FORM)).json.k).toBe(31);
    expect((await red.post(segments, '1 31', { 'content-type': 'text/plain' })).json.k).toBe(31);
    expect((await red.post(segments, '3 2', FORM)).json.answer).toBe('17');
  });

  test.each([
    [SOLVE_WORD, '', 400, 'the input is empty'],
    [SOLVE_WORD, '6 2 atcoder', 400, 'n is 6, but s has 7'],
    [SOLVE_WORD, '{"s":', 400, 'broken JSON'],
    [SOLVE_WORD, { s: 'a', k: 0.5 }, 400, 'k must be'],
    [`${SOLVE_WORD}?strict=true`, '1 2 a', 400, "the contest's limit"],
    [`${SOLVE_NUMBER}?rule=scoi`, '1 3 1', 400, 'one of statement, conserved, segments'],
    [`${SOLVE_NUMBER}?rules=segments`, '1 3 1', 400, 'unknown query parameter "rules"'],
    [`${SOLVE_NUMBER}?rule=segments`, { digits: '1', k: 3, rule: 'conserved' }, 400, 'but the case says'],
    [SOLVE_WORD, 'a'.repeat(5_000_000), 413, 'the limit is 4,000,000'],
    ['/v1/dictionary-order/check', '7 2 atcoder', 400, 'check takes JSON'],
    ['/v1/dictionary-order/check', { input: '1 0 a' }, 400, 'output is missing'],
    ['/v1/matchstick-number/explain', '1 9999 1', 413, 'use solve'],
    ['/v1/sorting/solve', '1 0 a', 404, 'dictionary-order, matchstick-number'],
    ['/v1/problems', '', 405, 'takes GET'],
    ['/v1/batches', '', 400, 'the body is empty'],
    ['/v1/batches?mode=fast', ROWS, 400, 'mode must be check'],
  ])('bad request %# is a 4xx that names its cause', async (path, body, status, cause) => {
    expect(await red.post(path, body)).toMatchObject(failure(status, cause));
  });

  test('check takes prose, when the query or the body asks', async () => {
    const check = async (query, more) =>
      (await red.post(`/v1/matchstick-number/check${query}`, { input: '1 3 1', output: 'It is 71.', ...more })).json;
    expect([await check('?extract=true'), await check('', { marked: true })]).toMatchObject([
      { verdict: 'accepted', extracted: '71' },
      { verdict: 'malformed', extracted: '' },
    ]);
  });

  test('every problem lists samples that it solves, accepts and explains', async () => {
    for (const { name, samples } of (await red.get('/v1/problems')).json.problems) {
      for (const { input, rule, answer } of samples) {
        const post = async (action, more) => (await red.post(`/v1/${name}/${action}`, { input, rule, ...more })).json;
        expect((await post('solve')).answer).toBe(answer);
        expect((await post('explain')).answer).toBe(answer);
        expect((await post('check', { output: answer })).verdict).toBe('accepted');
        expect((await post('check', { output: null })).verdict).toBe('malformed');
      }
    }
  });
});

describe('a batch', () => {
  test('goes in as a body, and comes out behind a redirect', async () => {
    const gate = holdWorkers();
    const created = await red.post('/v1/batches?cache=true', gzipSync(ROWS));
    const location = created.headers.get('location');
    expect({ status: created.status, location }).toEqual({ status: 202, location: `/v1/batches/${created.json.id}` });
    await gate.reached;
    expect((await red.get(location)).json).toMatchObject({ status: 'running', total: 20, done: 0 });
    expect((await red.get(`${location}/results`)).status).toBe(409);
    gate.open();

    const expected = await evaluate(ROWS);
    expect((await red.ended(created.json.id)).summary).toEqual(expected.summary);
    expect(await (await fetch((await red.get(`${location}/results`)).headers.get('location'))).text()).toBe(
      expected.text,
    );
    expect((await red.post(`${location}/cancel`)).status).toBe(409);
  });

  test('gives the same lines, summary and table with --url as without', async () => {
    const cwd = scratch({ 'rows.jsonl': manyRows(6000) });
    const here = await kmoves(['evaluate', 'rows.jsonl', '--extract', '--summary', 'here.json'], { cwd });
    const remote = ['evaluate', 'rows.jsonl', '--extract', '--summary', 'there.json', '--url', stack.url];
    const there = await kmoves(remote, { cwd, env: { KMOVES_API_KEY: 'red-new' } });
    expect({ code: there.code, hasSameLines: there.stdout === here.stdout }).toEqual({ code: 0, hasSameLines: true });
    expect(there.stderr).toContain(here.stderr.slice(here.stderr.indexOf('group ')));
    expect(readFileSync(join(cwd, 'there.json'))).toEqual(readFileSync(join(cwd, 'here.json')));
    expect(await kmoves(remote, { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('set KMOVES_API_KEY'),
    });
    const unreadable = await kmoves(['evaluate', '--url', stack.url], {
      input: 'prose',
      env: { KMOVES_API_KEY: 'red-new' },
    });
    expect(unreadable).toMatchObject({ code: 2, stderr: expect.stringContaining('neither JSON nor CSV') });
  });

  test.each([
    [['tests', '--problem', 'matchstick-number'], 'has no .out file'],
    [['tests', '--problem', 'matchstick-number', '--fields', 'output:ans'], 'has no .ans file'],
    [['replies', '--cases', 'cases', '--fields', 'output:text', '--marked'], 'no reply has this id'],
    [['models', '--cases', 'cases'], '"group":"n".*no reply has this id'],
    [['models', '--cases', 'cases', '--group', 'modèle & co'], '"group":"modèle & co".*no reply has this id'],
  ])('gives the same lines and notes for %j with --url as without', async (args, reason) => {
    const replyOf = (model) => ({ custom_id: 'a', response: { model, content: '71' } });
    const cwd = scratch({
      ...{ 'tests/1.in': '1 3 1', 'tests/1.out': '71', 'tests/1.ans': '71', 'tests/2.in': '1 3 1' },
      ...{ cases: 'id,digits,k\na,1,3\nb,1,3\n', replies: 'id,text\n\na,Answer: 71\nc,7\n' },
      models: JSON.stringify(['m', 'n'].map(replyOf)),
    });
    const here = await kmoves(['evaluate', ...args], { cwd });
    const there = await kmoves(['evaluate', ...args, '--url', stack.url], { cwd, env: { KMOVES_API_KEY: 'red-new' } });
    expect(there).toEqual({ code: 0, stdout: here.stdout, stderr: expect.stringContaining(here.stderr) });
    expect(here.stdout).toMatch(new RegExp(`accepted[^]*${reason}`));
  });

  test("can be made again from another's rows and options, by their owner alone, and keeps its name", async () => {
    const { upload, url } = (await red.post('/v1/uploads')).json;
    await fetch(url, { method: 'PUT', body: ROWS });
    const { id } = (
      await red.post(`/v1/batches?upload=${upload}&rule=segments&name=${encodeURIComponent('a"\r\n.csv')}`)
    ).json;
    const again = await red.ended((await red.post(`/v1/batches?from=${id}&marked=true`)).json.id);
    expect(again.summary).toEqual((await evaluate(ROWS, { rule: 'segments', marked: true })).summary);
    expect((await fetch(again.resultsUrl)).headers.get('content-disposition')).toBe(
      "attachment; filename*=UTF-8''a%22%0D%0A.csv.results.jsonl",
    );
    expect((await blue.post(`/v1/batches?from=${id}`)).status).toBe(404);
    expect((await red.post(`/v1/batches?from=${(await red.post('/v1/batches', ROWS)).json.id}`)).status).toBe(409);
  });

  test('is made once for an idempotency key, however many ask at once', async () => {
    const headers = { 'idempotency-key': 'night-1' };
    const made = await Promise.all([1, 2, 3].map(() => red.post('/v1/batches', ROWS, headers)));
    expect(new Set(made.map(({ json }) => json.id)).size).toBe(1);
    expect((await red.post('/v1/batches', manyRows(21), headers)).status).toBe(409);
    expect((await red.post('/v1/batches?strict=true', ROWS, headers)).status).toBe(409);
    expect((await red.ended(made[0].json.id)).status).toBe('completed');
  });

  test('can be cancelled in mid-run, and deleted with its upload', async () => {
    const { upload, url } = (await red.post('/v1/uploads')).json;
    await fetch(url, { method: 'PUT', body: ROWS });
    const gate = holdWorkers();
    const { id } = (await red.post(`/v1/batches?upload=${upload}`)).json;
    await gate.reached;
    expect((await red.post(`/v1/batches/${id}/cancel`)).json.status).toBe('cancelled');
    expect((await red.remove(`/v1/batches/${id}`)).status).toBe(204);
    await stack.settle();
    expect(stack.proxies.worker.calls.map(({ action }) => action)).toContain('s3:DeleteObject');
    expect((await red.get(`/v1/batches/${id}`)).status).toBe(404);
    expect((await red.post(`/v1/batches?upload=${upload}`)).status).toBe(404);
  });

  test('can be cancelled while its file is being read', async () => {
    const gate = hold(stack.proxies.coordinator, ({ key }) => key?.endsWith('.rows.json'));
    const { id } = (await red.post('/v1/batches', ROWS)).json;
    await gate.reached;
    await red.post(`/v1/batches/${id}/cancel`);
    gate.open();
    expect(await red.ended(id)).toMatchObject({ status: 'cancelled', total: null });
  });

  test('is listed newest first, page by page', async () => {
    for (let i = 0; i < 3; i++) await red.post('/v1/batches', ROWS);
    const all = (await red.get('/v1/batches')).json.batches;
    const paged = [];
    for (let query = ''; query !== undefined; ) {
      const { batches, cursor } = (await red.get(`/v1/batches?limit=2${query}`)).json;
      paged.push(...batches.map(({ id }) => id));
      query = cursor ? `&cursor=${cursor}` : undefined;
    }
    expect(all.length).toBeGreaterThan(2);
    expect(paged).toEqual(all.map(({ id }) => id));
    expect(all.map(({ createdAt }) => createdAt)).toEqual(
      all
        .map(({ createdAt }) => createdAt)
        .sort()
        .reverse(),
    );
  });

  test('from the inbox folder ends in the outbox folder, though the file is replaced in mid-run', async () => {
    const name = 'a b+c é.jsonl';
    const gate = holdWorkers();
    writeFileSync(join(stack.folder, 'inbox', name), manyRows(3, 'old'));
    await gate.reached;
    stack.proxies.worker.intercept = undefined;
    writeFileSync(join(stack.folder, 'inbox', name), ROWS);
    await until(() => existsSync(join(stack.folder, 'outbox', `${name}.summary.json`)));
    await stack.settle(); // Lets the older version's worker go on.
    const results = readFileSync(join(stack.folder, 'outbox', `${name}.results.jsonl`), 'utf8');
    expect(results).toBe((await evaluate(ROWS, { extract: true })).text);
    const { batches } = (await as('inbox-key').get('/v1/batches')).json;
    expect(batches.map(({ status }) => status)).toEqual(['completed', 'cancelled']);
  });

  test('that fails leaves the last good pair in the outbox folder, until a good one comes', async () => {
    const outbox = join(stack.folder, 'outbox', 'night');
    const files = () =>
      Object.fromEntries(readdirSync(outbox).map((name) => [name, readFileSync(join(outbox, name), 'utf8')]));
    async function drop(rows) {
      mkdirSync(join(stack.folder, 'inbox', 'night'), { recursive: true });
      writeFileSync(join(stack.folder, 'inbox', 'night', 'a'), rows);
      const [summary, etag] = [join(outbox, 'a.summary.json'), createHash('md5').update(rows).digest('hex')];
      await until(async () => (await readFile(summary, 'utf8').catch(() => '')).includes(etag));
      await stack.settle();
      return files();
    }
    const good = await drop(ROWS);
    for (const damaged of ['no rows here', 'nor here']) {
      expect(await drop(damaged)).toEqual({
        'a.summary.json': expect.stringContaining('"status": "failed"'),
        'a.last-good.summary.json': good['a.summary.json'],
        'a.last-good.results.jsonl': good['a.results.jsonl'],
      });
    }
    expect(Object.keys(await drop(manyRows(3)))).toEqual(Object.keys(good));
  });

  test('and the cache both survive a restart', async () => {
    await red.post(SOLVE_WORD, '7 2 restart');
    const gate = holdWorkers();
    const { id } = (await red.post('/v1/batches', ROWS)).json;
    await gate.reached;
    expect((await red.get(`/v1/batches/${id}`)).json).toMatchObject({ total: 20, done: 0 });
    await stack.stop();
    await start(stack.folder);
    expect((await red.ended(id)).status).toBe('completed');
    expect((await red.post(SOLVE_WORD, '7 2 restart')).json.cache).toBe('hit');
  });
});

describe('keys', () => {
  test('no route under /v1 answers without a valid one', async () => {
    const routes = readService()
      .functions.flatMap((spec) => spec.routes)
      .filter(({ path }) => path.startsWith('/v1'));
    expect(routes.length).toBeGreaterThan(OPERATIONS.length);
    for (const { method, path } of routes) {
      const statusWith = async (key) => (await as(key).call(method, path.replace(/\{.*\}/, 'x'))).status;
      expect(await statusWith(undefined), path).toBe(401);
      for (const wrongKey of ['red', 'red-old2']) expect(await statusWith(wrongKey), path).toBe(403);
    }
  });

  test('a listed origin needs none for a preflight, and can read a refusal; another origin can read nothing', async () => {
    async function from(origin, method) {
      const { status, headers } = await as().call(method, '/v1/batches', undefined, { origin });
      return [status, headers.get('access-control-allow-origin')];
    }
    expect(await from(ENV.KMOVES_ORIGINS, 'OPTIONS')).toEqual([204, ENV.KMOVES_ORIGINS]);
    expect(await from(ENV.KMOVES_ORIGINS, 'GET')).toEqual([401, ENV.KMOVES_ORIGINS]);
    expect(await from('https://other.example', 'GET')).toEqual([401, null]);
  });

  test("one owner cannot reach another's batch, by its id, its idempotency key or its upload", async () => {
    const headers = { 'idempotency-key': 'shared' };
    const { upload, url } = (await red.post('/v1/uploads')).json;
    await fetch(url, { method: 'PUT', body: ROWS });
    const { id } = (await red.post(`/v1/batches?upload=${upload}`, undefined, headers)).json;

    for (const [method, suffix] of [
      ['GET', ''],
      ['GET', '/results'],
      ['POST', '/cancel'],
      ['DELETE', ''],
    ]) {
      expect((await blue.call(method, `/v1/batches/${id}${suffix}`)).json.error.code).toBe('not_found');
    }
    expect((await blue.get('/v1/batches')).json.batches).toEqual([]);
    for (const name of [upload, `../red/${upload}`]) {
      expect((await blue.post(`/v1/batches?upload=${encodeURIComponent(name)}`)).status).toBe(404);
    }
    const own = (await blue.post('/v1/batches', ROWS, headers)).json;
    expect(own.id).not.toBe(id);
    expect(own.owner).toBe('blue');
    expect((await as('red-new').ended(id)).status).toBe('completed');
  });

  test('a path that only looks like a route is not one', async () => {
    const statusOf = (path) =>
      new Promise((resolve) => get(stack.url, { path }, (reply) => resolve(reply.resume().statusCode)));
    expect(await Promise.all(['//v1/batches', '/V1/batches', '/%'].map(statusOf))).toEqual([404, 404, 404]);
  });
});
