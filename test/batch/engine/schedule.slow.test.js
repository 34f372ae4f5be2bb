// The inbox and the schedule. On AWS the schedule overlaps itself, lists page at 1,000, and keys hold any character.

import { DeleteItemCommand } from '@aws-sdk/client-dynamodb';
import pMap from 'p-map';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { hold, refusal } from '../../support/proxy.js';
import { manyRows } from '../../support/rows.js';
import { ALREADY_OVER, isStep, useEngine } from './harness.js';

const world = useEngine();
const [OLD, NEW] = [manyRows(5, 'old'), manyRows(6, 'new')];

async function drop(name, rows) {
  await world.files.put(`inbox/${name}`, rows);
  await world.schedule();
  return world.take();
}

/** The functions' telemetry reads its settings when it is loaded, so it is imported once the harness has set them. */
async function spyOnTelemetry(method) {
  const spy = vi.spyOn((await import('../../../lib/lambda/telemetry.js')).telemetry, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

async function expectNothingNew() {
  await world.schedule();
  expect(world.take()).toEqual([]);
}

test.each(['a b+c é.jsonl', 'team/<x>&y %41.jsonl'])(
  'the file %s is evaluated once, with its summary written last',
  async (name) => {
    world.proxy.calls.length = 0;
    const tasks = await drop(name, OLD);
    await world.drain(tasks);
    await world.expectComplete(tasks[0].id, OLD);
    const written = world.proxy.calls.filter(
      ({ action, resource }) => action === 's3:PutObject' && resource === 'Bucket/outbox/*',
    );
    expect(written.map(({ key }) => key)).toEqual([`outbox/${name}.results.jsonl`, `outbox/${name}.summary.json`]);
    expect(await world.outboxSummary(name)).toMatchObject({
      name,
      source: { etag: (await world.files.info(`inbox/${name}`)).etag },
    });
    expect(await drop(name, OLD)).toEqual([]);
  },
);

test('a schedule that fires three times at once starts one batch a file, and revives a batch once', async () => {
  const stalled = await world.submit(OLD);
  world.take();
  await world.quietFor(stalled, 5);
  for (const name of ['x', 'y']) await world.files.put(`inbox/${name}`, OLD);
  await Promise.all([world.schedule(), world.schedule(), world.schedule()]);

  const tasks = world.take();
  expect(new Set(tasks.map(({ id }) => id)).size).toBe(3);
  expect(tasks.filter(({ id }) => id === stalled)).toHaveLength(1);
  await world.drain(tasks);
  for (const { id } of tasks) await world.expectComplete(id, OLD);
});

test('a schedule that dies at each of its writes still starts one batch', async () => {
  for (let deaths = 0; deaths < 4; deaths++) {
    let writes = 0;
    world.proxy.intercept = (call) => (call.isWrite && writes++ >= deaths ? refusal(call) : undefined);
    const before = await drop(`dying ${deaths}`, OLD);
    world.proxy.intercept = undefined;
    await world.schedule();
    const tasks = [...before, ...world.take()];
    expect(new Set(tasks.map(({ id }) => id)).size).toBe(1);
    await world.drain(tasks);
    await world.expectComplete(tasks[0].id, OLD);
  }
});

test.each(['plan', 'chunk', 'assemble', 'close'])(
  'a file replaced before the step "%s" ends with the newer results',
  async (kind) => {
    const late = await world.drain(await drop(kind, OLD), isStep(kind));
    const tasks = await drop(kind, NEW);
    await world.drain(tasks);
    await world.drain(late);
    await world.expectComplete(tasks.find(isStep('plan')).id, NEW);
  },
);

test('a newer version waits while an older one is writing the outbox, and then replaces it', async () => {
  const [closing] = await world.drain(await drop('race', OLD), isStep('close'));
  const gate = hold(world.proxy, ({ action, key }) => action === 's3:PutObject' && key.startsWith('outbox/'));
  const older = world.deliver(closing);
  await gate.reached;
  world.proxy.intercept = undefined;

  const [newer] = await world.drain(await drop('race', NEW), isStep('close'));
  const alarms = await spyOnTelemetry('error');
  expect(await world.deliver(newer)).toBe(false);
  // It is left to the schedule before it could become a dead letter.
  expect(await world.invoke('coordinator', [JSON.stringify(newer)], 60_000, 5)).toEqual({ batchItemFailures: [] });
  expect(alarms).not.toHaveBeenCalled();
  gate.open();
  await older;
  await world.drain([newer]);
  await world.expectComplete(newer.id, NEW);
});

test('a file that is replaced and put back between two runs is still evaluated', async () => {
  const first = await drop('back', OLD);
  await world.files.put('inbox/back', NEW);
  await world.drain(first);
  expect(await world.keysUnder('outbox/back')).toEqual([]);
  const again = await drop('back', OLD);
  await world.drain(again);
  await world.expectComplete(again[0].id, OLD);
});

test("a file that outlives its batch's retention is not run again", async () => {
  const tasks = await drop('kept', OLD);
  const [{ id }] = tasks;
  await world.drain(tasks);
  await world.setNumber(id, 'expiresAt', Math.floor(Date.now() / 1000) - 1);
  expect((await world.api('GET', `/v1/batches/${id}`)).status).toBe(404);
  expect((await world.api('GET', '/v1/batches?limit=100')).json.batches.map((batch) => batch.id)).not.toContain(id);
  await expectNothingNew();
  await world.dynamodb.send(new DeleteItemCommand({ TableName: 'BatchTable', Key: { id: { S: id } } }));
  await expectNothingNew();
});

const DAMAGED = 'PK\x03\x04....';
const pairOf = (name) =>
  Promise.all(['summary.json', 'results.jsonl'].map((file) => world.read(`outbox/${name}.${file}`)));

test('a file that cannot be read gets a summary that says why, once, and its last good pair until it is mended', async () => {
  await world.drain(await drop('broken', OLD));
  const good = await pairOf('broken');
  await world.drain(await drop('broken', DAMAGED));
  expect(await world.outboxSummary('broken')).toMatchObject({ status: 'failed', error: { code: 'invalid_input' } });
  expect(await world.files.info('outbox/broken.results.jsonl')).toBeUndefined();
  expect(await pairOf('broken.last-good')).toEqual(good);
  await expectNothingNew();

  await world.drain(await drop('broken', NEW));
  expect(await world.keysUnder('outbox/broken')).toEqual(['outbox/broken.results.jsonl', 'outbox/broken.summary.json']);
});

test('the last good pair outlives failures whose last step dies at each of its writes', async () => {
  for (let writes = 0, hasDied = true; hasDied; writes++) {
    const name = `killed ${writes}`;
    await world.drain(await drop(name, OLD));
    const good = await pairOf(name);
    const [closing] = await world.drain(await drop(name, DAMAGED), isStep('close'));
    hasDied = await world.diesAt(writes, () => world.deliver(closing, ALREADY_OVER));
    await world.drain([...(await drop(name, `${DAMAGED} again`)), closing]);
    expect((await world.outboxSummary(name)).status).toBe('failed');
    expect(await pairOf(`${name}.last-good`)).toEqual(good);
  }
});

test('a name that no outbox could hold is skipped once', async () => {
  const name = new Array(5).fill('x'.repeat(202)).join('/');
  const warnings = await spyOnTelemetry('warn');
  expect(await drop(name, OLD)).toEqual([]);
  await expectNothingNew();
  expect(warnings).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('too long'), { name });
});

test("Bedrock's manifest is skipped, and the results beside it are evaluated", async () => {
  await world.files.put('inbox/night/job/manifest.json.out', '{"totalRecordCount":5}');
  await world.drain(await drop('night/job/tasks.jsonl.out', OLD));
  expect(await world.keysUnder('outbox/night/')).toEqual([
    'outbox/night/job/tasks.jsonl.out.results.jsonl',
    'outbox/night/job/tasks.jsonl.out.summary.json',
  ]);
});

describe("the inbox's metrics", () => {
  const EXPIRED_REQUEST = '{"custom_id":"km1-do-2-2-fe-lj0rly","result":{"type":"expired"}}';
  const RIGHT = '{"s":"ba","k":2,"output":"ab"}';
  const TIMED_OUT = '{"id":1,"s":"ba","k":2,"error":"timed out"}';
  const RIGHT_WITH_ID = '{"id":2,"s":"ba","k":2,"output":"ab"}';
  const UNREADABLE = 'no rows here';
  const ALL_ERRORS = 's,k,output\nA,1,a\nB,1,b\n';

  async function metricsOf(work) {
    const [counts, measures] = [await spyOnTelemetry('count'), await spyOnTelemetry('measure')];
    await work();
    await world.drain();
    return {
      failures: counts.mock.calls.filter(([metric]) => metric === 'inbox_failures').length,
      scores: measures.mock.calls.filter(([metric]) => metric === 'inbox_score').map(([, score]) => score),
    };
  }

  test.each([
    ['cannot be read', UNREADABLE, { failures: 1, scores: [] }],
    ['has only errors', ALL_ERRORS, { failures: 1, scores: [] }],
    ['has only failed requests', EXPIRED_REQUEST, { failures: 1, scores: [] }],
    ['has 2 failed requests of 3', [EXPIRED_REQUEST, TIMED_OUT, RIGHT].join('\n'), { failures: 1, scores: [1] }],
    [
      'misses 2 tasks of 3, and repeats the third',
      [EXPIRED_REQUEST, TIMED_OUT, RIGHT_WITH_ID, RIGHT_WITH_ID].join('\n'),
      { failures: 1, scores: [1] },
    ],
    ['has 1 task of 2 that failed twice', [TIMED_OUT, TIMED_OUT, RIGHT].join('\n'), { failures: 0, scores: [1] }],
    ['has 1 failed request of 2', [EXPIRED_REQUEST, RIGHT].join('\n'), { failures: 0, scores: [1] }],
    ['has one error and one right output', 's,k,output\nA,1,a\nba,2,ab\n', { failures: 0, scores: [0.5] }],
    ['has only wrong outputs', 's,k,output\nba,2,ba\n', { failures: 0, scores: [0] }],
    ['has no outputs', 's,k\nba,2\n', { failures: 0, scores: [] }],
  ])('count a file that %s once, though its last message comes three times', async (name, rows, expected) => {
    const grade = async () => {
      const [closing] = await world.drain(await drop(name, rows), isStep('close'));
      await Promise.all([world.deliver(closing), world.deliver(closing)]);
      await world.deliver(closing);
    };
    expect(await metricsOf(grade)).toEqual(expected);
  });

  test.each([
    ['completion', '{"s":"ba","k":2,"completion":"ab"}', []],
    ['empty', '{"s":"ba","k":2,"output":""}', [0]],
  ])('count the file %s, which checks no answer where its last good version did', async (name, rows, scores) => {
    await world.drain(await drop(name, RIGHT));
    const good = await pairOf(name);
    expect(await metricsOf(async () => world.drain(await drop(name, rows)))).toEqual({ failures: 1, scores });
    expect(await pairOf(`${name}.last-good`)).toEqual(good);
  });

  test('count a file whose name no outbox could hold', async () => {
    const name = new Array(5).fill('y'.repeat(202)).join('/');
    expect(await metricsOf(() => drop(name, OLD))).toEqual({ failures: 1, scores: [] });
  });

  test('lose no failure when the last step dies at each of its writes', async () => {
    for (let writes = 0, hasDied = true; hasDied; writes++) {
      const [closing] = await world.drain(await drop(`dying bad ${writes}`, UNREADABLE), isStep('close'));
      const counts = (await spyOnTelemetry('count')).mockClear();
      hasDied = await world.diesAt(writes, () => world.deliver(closing, ALREADY_OVER));
      await world.drain([closing]);
      expect(counts).toHaveBeenCalledWith('inbox_failures');
    }
  });

  test.each([
    ['a bad file sent to the API', () => world.submit(UNREADABLE)],
    ['a file of errors sent to the API', () => world.submit(ALL_ERRORS)],
    ['a cancelled batch', async () => world.api('POST', `/v1/batches/${(await drop('cancelled', OLD))[0].id}/cancel`)],
    [
      'a file that is removed before it is read',
      async () => {
        const tasks = await drop('removed', OLD);
        await world.files.remove(['inbox/removed']);
        await world.drain(tasks);
      },
    ],
    [
      'a bad file that is replaced before its failure is reported',
      async () => {
        const late = await world.drain(await drop('mended', UNREADABLE), isStep('close'));
        await world.drain([...(await drop('mended', 's,k\nba,2\n')), ...late]);
      },
    ],
  ])('leave out %s', async (_, work) => {
    expect(await metricsOf(work)).toEqual({ failures: 0, scores: [] });
  });
});

test('a batch that is making progress is left alone', async () => {
  await world.submit(OLD);
  const tasks = world.take();
  await expectNothingNew();
  await world.drain(tasks);
});

test('each of over 1,000 files gets one batch', async () => {
  const names = Array.from({ length: 1005 }, (_, i) => `many-${i}`);
  await pMap(names, (name) => world.files.put(`inbox/${name}`, OLD), { concurrency: 8 });
  await world.schedule();
  const tasks = world.take();
  const stored = new Map((await world.batches.list('inbox', 2000)).batches.map((batch) => [batch.id, batch]));
  const batches = tasks.map(({ id }) => stored.get(id));
  expect(batches.map(({ source }) => source.inboxName).sort()).toEqual(names.sort());
  await expectNothingNew();

  const last = batches.find(({ source }) => source.inboxName === names.at(-1));
  await world.drain(tasks.filter(({ id }) => id === last.id));
  await world.expectComplete(last.id, OLD);
});
