// `npm run deploy` against moto, then the zips on the deployed Node against the resources that it made.
// moto shares no code with the local emulators, and enforces rules that they ignore: an item has at most 400 KB, a batch call
// refuses duplicate keys, and S3 honours If-Match.

import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import {
  CloudFormationClient,
  CreateChangeSetCommand,
  CreateStackCommand,
  DescribeStackResourcesCommand,
} from '@aws-sdk/client-cloudformation';
import { GetQueueUrlCommand } from '@aws-sdk/client-sqs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fileStore, s3Client } from '../../lib/aws/file-store.js';
import { sqsClient } from '../../lib/aws/step-queue.js';
import { deployedSettings } from '../../lib/deploy/deployed.js';
import { removalCommand } from '../../lib/deploy/remedies.js';
import { readSettings } from '../../lib/deploy/settings.js';
import { findTarget } from '../../lib/deploy/target.js';
import { endpointEnvironment, OFFLINE_ENVIRONMENT } from '../../lib/local/offline.js';
import { readService } from '../../lib/local/service.js';
import { httpEvent, SCHEDULED_EVENT, sqsEvent } from '../support/events.js';
import { startLambda } from '../support/lambda-process.js';
import { ROOT, run, until } from '../support/processes.js';
import { takeMessages } from '../support/queues.js';
import { evaluate, jsonLines, manyRows } from '../support/rows.js';

const TOOLS = `${ROOT}.ci/tools`;
const TEMPLATE = `${ROOT}.serverless/cloudformation-template-update-stack.json`;
const lambdas = {};
const refs = {};
let moto;
let files;
let sqs;
let deployed;
let toMoto;
let cloudFormation;

const SETTINGS = {
  KMOVES_API_KEYS: 'team:a-key-that-is-long-enough',
  KMOVES_PUBLIC: 'true',
  KMOVES_ORIGINS: 'https://example.com',
  KMOVES_INBOX_OPTIONS: 'mode=check',
  KMOVES_MEMORY_MB: '1769',
  KMOVES_SCHEDULE_MINUTES: '1',
};
const deploy = (settings, stage = 'ci') =>
  run('npm', ['run', 'deploy', '--', '--stage', stage], { cwd: ROOT, env: { ...toMoto, ...settings } });

beforeAll(async () => {
  moto = spawn(`${TOOLS}/python/bin/python`, [`${ROOT}test/ci/moto-server.py`], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const endpoint = await new Promise((resolve) => moto.stdout.once('data', (line) => resolve(String(line).trim())));
  const endpoints = endpointEnvironment({ dynamodb: endpoint, s3: endpoint, sqs: endpoint });
  toMoto = { ...endpoints, AWS_ENDPOINT_URL: endpoint };
  cloudFormation = new CloudFormationClient({ endpoint });
  deployed = await deploy(SETTINGS);
  if (deployed.code !== 0) throw new Error(deployed.stdout + deployed.stderr);

  sqs = sqsClient({ endpoint });
  const stack = await cloudFormation.send(new DescribeStackResourcesCommand({ StackName: 'kmoves-ci' }));
  for (const { LogicalResourceId: id, PhysicalResourceId: name, ResourceType } of stack.StackResources) {
    const isQueue = ResourceType === 'AWS::SQS::Queue';
    refs[id] = isQueue
      ? (await sqs.send(new GetQueueUrlCommand({ QueueName: name.split('/').at(-1) }))).QueueUrl
      : name;
  }
  files = fileStore(s3Client({ endpoint }), refs.Bucket);
  const packaged = { folder: `${ROOT}.serverless`, template: JSON.parse(readFileSync(TEMPLATE)) };
  const options = { refs, base: { ...OFFLINE_ENVIRONMENT, ...endpoints }, node: `${TOOLS}/node/bin/node` };
  for (const { name } of readService().functions) lambdas[name] = await startLambda(packaged, name, options);
});
afterAll(() => {
  for (const lambda of Object.values(lambdas)) lambda.stop();
  moto.kill();
});

async function call(name, method, target, body, headers) {
  const reply = await lambdas[name].invoke(httpEvent(method, target, body, { owner: 'team', headers }));
  return { ...JSON.parse(reply.body || '{}'), statusCode: reply.statusCode };
}
const batches = call.bind(null, 'batches');

async function drain() {
  for (let delivered = 1; delivered > 0; ) {
    delivered = 0;
    for (const [name, queue] of [
      ['coordinator', 'ControlQueue'],
      ['worker', 'WorkQueue'],
    ]) {
      for (const body of await takeMessages(sqs, refs[queue])) {
        expect(await lambdas[name].invoke(sqsEvent([body])), lambdas[name].logs.slice(-2000)).toEqual({
          batchItemFailures: [],
        });
        delivered++;
      }
    }
  }
}

async function upload(rows) {
  const { upload: id, url } = await batches('POST', '/v1/uploads');
  expect((await fetch(url, { method: 'PUT', body: Buffer.from(rows) })).status).toBe(200);
  return { id, url };
}

async function expectResults(id, rows) {
  const expected = await evaluate(rows);
  const { summary, resultsUrl } = await batches('GET', `/v1/batches/${id}`);
  expect(summary).toEqual(expected.summary);
  expect((await (await fetch(resultsUrl)).text()) === expected.text).toBe(true);
}

test('the deploy ends with a command to try', () => {
  expect(deployed.stdout).toMatch(
    new RegExp(`^URL: +(https://.*)\nBucket: +${refs.Bucket}\nAlarms: +${refs.AlarmTopic}\n[^]*curl -s \\1/v1/`, 'm'),
  );
});

test('cfn-lint passes the template', async () => {
  // W3005 is about a dependency that the framework writes twice.
  const args = ['-c', 'from cfnlint.runner import main; main()', '--ignore-checks', 'W3005', '--template', TEMPLATE];
  expect(await run(`${TOOLS}/python/bin/python`, args)).toMatchObject({ code: 0, stdout: '' });
});

test('every function loads on Node 24', () => {
  expect(Object.values(lambdas).map(({ version }) => version.split('.')[0])).toEqual(
    readService().functions.map(() => 'v24'),
  );
});

test('solve, with the cache, and check', async () => {
  const solve = (name, body) => call(name, 'POST', `/v1/${name}/solve`, body);
  for (const [name, body, answer] of [
    ['dictionary-order', '7 2 atcoder', 'actoder'],
    ['matchstick-number', '1 3 1', '71'],
    ['dictionary-order', JSON.stringify({ s: 'a'.repeat(400_000), k: 0 }), 'a'.repeat(400_000)],
  ]) {
    await until(async () => (await solve(name, body)).cache === 'hit');
    expect((await solve(name, body)).answer === answer).toBe(true);
  }
  const verdict = await call(
    'matchstick-number',
    'POST',
    '/v1/matchstick-number/check',
    '{"digits":"007","k":4,"output":"11971"}',
  );
  expect(verdict).toMatchObject({ verdict: 'too_many_moves', matchesRules: ['conserved'] });
});

test('a cached batch with repeated cases, from a presigned upload to its deletion and that of its regrade', async () => {
  const rows = manyRows(5200);
  const { id: name, url } = await upload(rows);
  expect(url).not.toMatch(/checksum/i); // S3 would hold the file to the checksum of an empty body.
  const headers = { 'idempotency-key': 'once' };
  const { id } = await batches('POST', `/v1/batches?upload=${name}&cache=true`, undefined, headers);
  expect((await batches('POST', '/v1/batches?cache=true', rows, headers)).id).toBe(id);
  await drain();
  await expectResults(id, rows);
  expect(lambdas.worker.logs).not.toContain('cache given up');

  expect((await batches('GET', '/v1/batches')).batches).toMatchObject([{ id, done: 5200 }]);
  const again = await batches('POST', `/v1/batches?from=${id}`);
  expect((await batches('DELETE', `/v1/batches/${id}`)).statusCode).toBe(204);
  await drain();
  await expectResults(again.id, rows);
  await batches('DELETE', `/v1/batches/${again.id}`);
  for await (const page of files.list('')) expect(page).toEqual([]);
});

test('results of several parts', async () => {
  const rows = jsonLines(
    Array.from({ length: 18 }, (_, k) => ({ problem: 'dictionary-order', s: 'ba'.repeat(500_000), k })),
  );
  const { id } = await batches('POST', `/v1/batches?upload=${(await upload(rows)).id}`);
  await drain();
  await expectResults(id, rows);
});

test('If-Match refuses an upload that was replaced', async () => {
  const { id: name, url } = await upload(manyRows(3));
  const { id } = await batches('POST', `/v1/batches?upload=${name}`);
  await fetch(url, { method: 'PUT', body: Buffer.from(manyRows(4)) });
  await drain();
  expect((await batches('GET', `/v1/batches/${id}`)).error.code).toBe('source_changed');
});

test('the schedule takes a UTF-16 file from the inbox to the outbox, once', async () => {
  const name = 'a b+c é%41\r.csv';
  await files.put(
    `inbox/${name}`,
    Buffer.from('\ufeffProblem;Input;Output;Group\r\ndictionary-order;2 2 ba;ab;€ café\r\n', 'utf16le'),
  );
  await files.put('inbox/folder/', Buffer.alloc(0));
  await lambdas.schedule.invoke(SCHEDULED_EVENT);
  await drain();
  expect(JSON.parse(await text(files.read(`outbox/${name}.results.jsonl`)))).toMatchObject({
    verdict: 'accepted',
    group: '€ café',
  });
  expect(JSON.parse(await text(files.read(`outbox/${name}.summary.json`))).status).toBe('completed');
  await lambdas.schedule.invoke(SCHEDULED_EVENT);
  expect(await takeMessages(sqs, refs.ControlQueue)).toEqual([]);
  expect(lambdas.schedule.logs).not.toContain('ERROR');
});

test('a second deploy, from a shell with one setting, keeps the others', async () => {
  const { code, stdout, stderr } = await deploy({ KMOVES_SCHEDULE_MINUTES: '' });
  expect(code, stdout + stderr).toBe(0);
  expect(stdout).toMatch(/KMOVES_INBOX_OPTIONS +mode=check, from the stack\n/);
  expect(await deployedSettings(cloudFormation, 'kmoves-ci')).toEqual(
    readSettings({ ...SETTINGS, KMOVES_SCHEDULE_MINUTES: '' }),
  );
});

test('a deploy stops if it gives keys alone to a public stack, or no keys to a new one', async () => {
  expect([await deploy({ KMOVES_API_KEYS: SETTINGS.KMOVES_API_KEYS }), await deploy({}, 'new')]).toMatchObject([
    { code: 2, stderr: expect.stringContaining('Which is meant?') },
    { code: 2, stderr: expect.stringContaining('no keys'), stdout: expect.stringContaining('which is new') },
  ]);
});

test('a stack that got no further than its bucket has no settings', async () => {
  const TemplateBody = JSON.stringify({ Resources: { ServerlessDeploymentBucket: { Type: 'AWS::S3::Bucket' } } });
  await cloudFormation.send(new CreateStackCommand({ StackName: 'kmoves-half', TemplateBody }));
  expect(await deployedSettings(cloudFormation, 'kmoves-half')).toBeUndefined();
});

test('a stack that is being changed is not read', async () => {
  const TemplateBody = JSON.stringify({ Resources: { Topic: { Type: 'AWS::SNS::Topic' } } });
  const change = { StackName: 'kmoves-busy', ChangeSetName: 'first', ChangeSetType: 'CREATE', TemplateBody };
  await cloudFormation.send(new CreateChangeSetCommand(change));
  expect(await deploy({}, 'busy')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('it is REVIEW_IN_PROGRESS'),
  });
});

test('the command for a stuck stack removes one whose bucket holds zips, with no settings', async () => {
  const command = removalCommand(await findTarget('deploy', ['--stage', 'ci'], process.env), process.env);
  const { code, stdout, stderr } = await run('bash', ['-c', command], { cwd: ROOT, env: toMoto });
  expect(code, stdout + stderr).toBe(0);
  await expect(sqs.send(new GetQueueUrlCommand({ QueueName: refs.WorkQueue.split('/').at(-1) }))).rejects.toThrow(
    /does not exist/,
  );
});
