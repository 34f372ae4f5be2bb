// One tour of everything that the service does. The tests read its replies and its AWS calls, in any order.
// No emulator evaluates IAM, so this is what holds each role to the calls of its function.

import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openApiDocument } from '../../lib/http/openapi.js';
import { OPERATIONS } from '../../lib/http/site-routes.js';
import { readService } from '../../lib/local/service.js';
import { replyChecker } from '../support/openapi.js';
import { until } from '../support/processes.js';
import { hold, refusal } from '../support/proxy.js';
import { callsOutsideRole, grantedTo, nameOfCall } from '../support/roles.js';
import { manyRows } from '../support/rows.js';
import { client, startTestStack } from '../support/stack.js';

const ROWS = manyRows(20);
const { functions } = readService();
const replies = replyChecker(JSON.parse(JSON.stringify(openApiDocument(OPERATIONS))));
const api = client(() => stack.url, 'key', replies.check);
const runs = [];
let stack;

async function start(folder) {
  stack = await startTestStack({ KMOVES_API_KEYS: 'inbox:key' }, folder);
  runs.push(stack);
}

/** Does `act` while a function waits to write a batch's working file. */
async function whileWriting(name, begin, act) {
  const gate = hold(stack.proxies[name], ({ action }) => action === 's3:PutObject');
  const begun = await begin();
  await gate.reached;
  await act(begun);
  await stack.settle();
}

async function tourProblems() {
  for (const { name, samples } of (await api.get('/v1/problems')).json.problems) {
    const [{ input, answer }] = samples;
    await until(async () => (await api.post(`/v1/${name}/solve`, { input })).json.cache === 'hit');
    await api.post(`/v1/${name}/explain`, { input });
    await api.post(`/v1/${name}/check`, { input, output: answer });
  }
}

async function tourBatches() {
  const { upload, url } = (await api.post('/v1/uploads')).json;
  await fetch(url, { method: 'PUT', body: ROWS });
  const submit = async () => `/v1/batches/${(await api.post(`/v1/batches?upload=${upload}&cache=true`)).json.id}`;
  const completed = await submit();
  await stack.settle();
  for (const path of [completed, `${completed}/results`, '/v1/batches']) await api.get(path);
  await whileWriting('coordinator', submit, (path) => api.post(`${path}/cancel`));
  await whileWriting('worker', submit, api.remove);
  for (const { id } of (await api.get('/v1/batches')).json.batches) await api.remove(`/v1/batches/${id}`);
}

/** The first read of each function that takes messages fails, so each asks for a retry. */
async function tourRetries() {
  for (const proxy of [stack.proxies.coordinator, stack.proxies.worker]) {
    proxy.intercept = (call) => {
      if (call.service !== 's3') return undefined;
      proxy.intercept = undefined;
      return refusal(call);
    };
  }
  await api.ended((await api.post('/v1/batches', ROWS)).json.id);
  await stack.settle();
}

async function tourSchedule() {
  const drop = (rows) => writeFileSync(join(stack.folder, 'inbox', 'night'), rows);
  await whileWriting(
    'worker',
    () => drop(manyRows(3)),
    async () => {
      stack.proxies.worker.intercept = undefined;
      drop(ROWS);
      await until(() => existsSync(join(stack.folder, 'outbox', 'night.summary.json')));
    },
  );
  await api.post(`/v1/batches?from=${(await api.get('/v1/batches')).json.batches[0].id}`);
  await stack.settle();
  await whileWriting(
    'worker',
    () => api.post('/v1/batches', ROWS),
    async () => {
      await stack.stop();
      await start(stack.folder);
    },
  );
}

beforeAll(async () => {
  await start();
  await tourProblems();
  await tourBatches();
  await tourRetries();
  await tourSchedule();
});
afterAll(() => stack.stop());

test('the OpenAPI document is valid, lists the deployed routes, and has met a real reply of each', async () => {
  const { json: document } = await api.get('/openapi.json');
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  const deployed = functions
    .flatMap(({ routes }) => routes)
    .filter(({ path }) => path.startsWith('/v1') && !path.endsWith('+}'));
  const names = (routes) => routes.map(({ method, path }) => `${method} ${path}`).sort();
  expect(names(OPERATIONS)).toEqual(names(deployed));
  expect([...replies.succeeded].sort()).toEqual(OPERATIONS.map(({ id }) => id).sort());
});

const NEVER_SEEN = [
  /^logs:/, // The runtime writes the logs.
  /^sqs:(ReceiveMessage|DeleteMessage|GetQueueAttributes) /, // Lambda polls the queues in the function's name.
  /^s3:ListBucket /, // Also what makes a missing key a 404.
];

test.each(functions)("the $name function's role allows what it called, and nothing more", ({ name }) => {
  const calls = runs.flatMap(({ proxies }) => proxies[name].calls);
  const called = new Set(calls.map(nameOfCall));
  const allowed = grantedTo(name);
  expect(callsOutsideRole(name, calls)).toEqual([]);
  expect(allowed.filter((grant) => !called.has(grant) && !NEVER_SEEN.some((pattern) => pattern.test(grant)))).toEqual(
    [],
  );
  // Without it, S3 would answer 403 for a file that is not there.
  if (allowed.some((grant) => grant.startsWith('s3:GetObject'))) expect(allowed).toContain('s3:ListBucket Bucket');
});
