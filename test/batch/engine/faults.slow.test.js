// On AWS, messages repeat and change order, batch calls succeed in part, Lambda stops a chain of 16 invocations, and a
// multipart upload's parts need 5 MiB.
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { hold, refusal, throttle } from '../../support/proxy.js';
import { jsonLines, manyRows } from '../../support/rows.js';
import { ALREADY_OVER, isStep, useEngine } from './harness.js';

const world = useEngine();
// A chunk has 5,000 rows.
const ROWS = manyRows(5001);
const THREE_CHUNKS = manyRows(10_001);

test('messages that come twice, backwards and again long after give one result a row', async () => {
  const id = await world.submit(THREE_CHUNKS);
  const seen = [];
  for (let tasks = world.take(); tasks.length > 0; tasks = world.take()) {
    const fresh = tasks.filter((task) => !seen.some(({ step }) => step === task.step)).reverse();
    seen.push(...fresh);
    for (const task of fresh) await Promise.all([world.deliver(task), world.deliver(task)]);
    for (const task of fresh) await world.deliver(task);
  }
  await world.drain(seen.reverse());
  await world.expectComplete(id, THREE_CHUNKS);
});

test("a chain of messages is four long, however many chunks there are, where Lambda's limit is 16", async () => {
  await world.submit(manyRows(25_000));
  const hops = [];
  for (let tasks = world.take(); tasks.length > 0; tasks = world.take()) {
    hops.push(tasks.map(({ step }) => step).sort());
    for (const task of tasks) await world.deliver(task);
  }
  expect(hops).toEqual([['plan'], [0, 1, 2, 3, 4], ['assemble'], ['close']]);
});

test('a worker that outlives its lease does not count its chunk twice', async () => {
  const id = await world.submit(ROWS);
  const tasks = await world.drain([], isStep('chunk'));
  const gate = hold(world.proxy, ({ key }) => key?.endsWith('.tally.json'));
  const late = world.deliver(tasks[0], ALREADY_OVER);
  await gate.reached;
  world.proxy.intercept = undefined;
  await world.drain(tasks);
  gate.open();
  await late;
  await world.expectComplete(id, ROWS);
});

// Only the plan writes more for a file of two chunks, and only a chunk needs another beside it.
describe.each([
  ['plan', ROWS],
  ['chunk', ROWS],
  ['assemble', manyRows(20)],
  ['close', manyRows(20)],
])('when the step "%s" dies at each of its writes', (kind, rows) => {
  test.each(['the message comes again', 'the message is lost and the schedule revives it'])('%s', async (recovery) => {
    let deaths = 0;
    for (let hasDied = true; hasDied; deaths++) {
      await world.files.put(`inbox/${kind} ${recovery} ${deaths}`, rows);
      await world.schedule();
      const [task, ...others] = (await world.drain([], isStep(kind))).reverse();
      await world.drain(others, isStep('assemble')); // So that a dying worker is the last.

      hasDied = await world.diesAt(deaths, () => world.deliver(task, ALREADY_OVER));

      if (recovery === 'the message comes again') {
        await world.drain([task]);
      } else {
        await world.quietFor(task.id, 5);
        await world.schedule();
        await world.drain();
      }
      await world.expectComplete(task.id, rows);
    }
    expect(deaths).toBeGreaterThan(5);
  });
});

test('a write that took effect but whose reply was lost is not done twice', async () => {
  const applied = new Set();
  world.proxy.intercept = async ({ service, isWrite, input, send }) => {
    if (service !== 'dynamodb' || !isWrite || /if_not_exists/.test(input.UpdateExpression)) return undefined;
    if (applied.has(JSON.stringify(input))) return undefined;
    applied.add(JSON.stringify(input));
    await send(input);
    return 'reset';
  };
  const id = await world.submit(ROWS);
  await world.drain();
  await world.expectComplete(id, ROWS);
  expect(applied.size).toBeGreaterThan(5);
});

test('batch calls that succeed in part, and throttling, lose nothing', async () => {
  const parts = { SendMessageBatch: 0, BatchGetItem: 0, BatchWriteItem: 0 };
  const throttled = new Set();
  world.proxy.intercept = async (call) => {
    const { operation, input, send } = call;
    if (!throttled.has(`${operation} ${call.resource}`))
      return throttled.add(`${operation} ${call.resource}`) && throttle(call);
    const entries = input?.Entries ?? input?.RequestItems?.CacheTable.Keys ?? input?.RequestItems?.CacheTable;
    if (!(entries?.length > 1)) return undefined;
    parts[operation]++;
    const [left, ...done] = entries;
    if (operation === 'SendMessageBatch') {
      return {
        json: {
          ...(await send({ ...input, Entries: done })),
          Failed: [{ Id: left.Id, SenderFault: false, Code: 'InternalError' }],
        },
      };
    }
    const isGet = operation === 'BatchGetItem';
    const requests = (list) => ({ CacheTable: isGet ? { Keys: list } : list });
    return {
      json: {
        ...(await send({ RequestItems: requests(done) })),
        [isGet ? 'UnprocessedKeys' : 'UnprocessedItems']: requests([left]),
      },
    };
  };
  const rows = jsonLines(
    Array.from({ length: 5200 }, (_, i) => ({ problem: 'dictionary-order', s: 'cba', k: i % 150 })),
  );
  const first = await world.submit(rows, '?cache=true');
  await world.drain();
  await world.expectComplete(first, rows);
  expect(Math.min(...Object.values(parts))).toBeGreaterThan(0);

  // Every answer was stored and is found, so nothing is left to write.
  world.proxy.calls.length = 0;
  const second = await world.submit(rows, '?cache=true');
  await world.drain();
  await world.expectComplete(second, rows);
  expect(world.proxy.calls.filter(({ operation }) => operation === 'BatchWriteItem')).toEqual([]);
});

test('a batch completes while its cache is down', async () => {
  world.proxy.intercept = (call) => (call.resource === 'CacheTable' ? refusal(call) : undefined);
  const id = await world.submit(ROWS, '?cache=true');
  await world.drain();
  await world.expectComplete(id, ROWS);
});

test('only the failed message of several is reported', async () => {
  await world.submit(THREE_CHUNKS);
  const tasks = await world.drain([], isStep('chunk'));
  const bodies = [JSON.stringify(tasks[0]), 'not JSON', JSON.stringify(tasks[1]), JSON.stringify(tasks[2])];
  expect(await world.invoke('worker', bodies)).toEqual({ batchItemFailures: [{ itemIdentifier: 'message-1' }] });
});

test('a failed step asks to come again within a minute', async () => {
  await world.submit(ROWS);
  const [task] = world.take();
  const asked = [];
  world.proxy.intercept = (call) => {
    if (call.operation === 'ChangeMessageVisibility')
      asked.push({ queue: call.resource, receipt: call.input.ReceiptHandle, seconds: call.input.VisibilityTimeout });
    return call.service === 's3' ? refusal(call) : undefined;
  };
  expect(await world.deliver(task)).toBe(false);
  expect(asked).toEqual([{ queue: 'ControlQueue', receipt: 'receipt-0', seconds: 45 }]);
  world.proxy.intercept = undefined;
  await world.drain([task]);
});

test('reading a long file stops when its batch is cancelled', async () => {
  const id = await world.submit(gzipSync(`s,k\n${`${'a'.repeat(4000)},0\n`.repeat(20_000)}`));
  const [task] = world.take();
  const gate = hold(world.proxy, ({ key }) => key?.endsWith('.rows.json'));
  const planning = world.deliver(task);
  await gate.reached;
  await world.api('POST', `/v1/batches/${id}/cancel`);
  world.proxy.calls.length = 0;
  gate.open();
  expect(await planning).toBe(true);
  // The file has twenty chunks.
  expect(world.proxy.calls.filter(({ action }) => action === 's3:PutObject').length).toBeLessThan(3);
});

test('a repeated submission whose first batch is deleted meanwhile starts a new one', async () => {
  const [rows, headers] = [manyRows(3), { 'idempotency-key': 'raced' }];
  const id = await world.submit(rows, '', headers);
  await world.drain();
  const gate = hold(world.proxy, ({ operation }) => operation === 'GetItem');
  const again = world.api('POST', '/v1/batches', rows, headers);
  await gate.reached;
  world.proxy.intercept = undefined;
  await world.api('DELETE', `/v1/batches/${id}`);
  gate.open();
  expect((await again).status).toBe(202);
  await world.drain();
  await world.expectComplete(id, rows);
});

describe('a poison chunk fails the batch with a reason', () => {
  const expectFailed = async (id, cause) => {
    expect((await world.api('GET', `/v1/batches/${id}`)).json).toMatchObject({
      status: 'failed',
      error: { message: expect.stringContaining(cause) },
    });
    expect(await world.keysUnder(`batches/${id}/`)).toEqual([]);
  };

  test('when it throws every time', async () => {
    const id = await world.submit(ROWS);
    const tasks = await world.drain([], isStep('chunk'));
    await world.files.put(`batches/${id}/${tasks[0].run}/work/1.rows.json`, 'damaged');
    await world.drain(tasks);
    await expectFailed(id, 'chunk 2 of the file failed 5 times');
  });

  test('when it kills its worker every time', async () => {
    const id = await world.submit(ROWS);
    const [poison, ...others] = await world.drain([], isStep('chunk'));
    for (let attempt = 0; attempt < 5; attempt++) {
      let calls = 0;
      world.proxy.intercept = (call) => (calls++ > 0 ? refusal(call) : undefined);
      await world.deliver(poison, ALREADY_OVER);
    }
    world.proxy.intercept = undefined;
    await world.drain([poison, ...others]);
    await expectFailed(id, 'failed 5 times');
  });

  test('when no worker ever takes it up', async () => {
    const id = await world.submit(ROWS);
    await world.drain([], isStep('chunk'));
    await world.quietFor(id, 25 * 60);
    await world.schedule();
    await world.drain();
    await expectFailed(id, 'for 24 hours');
  });

  test('when its results are short, rather than deliver too few', async () => {
    const id = await world.submit(ROWS);
    const tasks = await world.drain([], isStep('assemble'));
    await world.files.put(`batches/${id}/${tasks[0].run}/work/0.results.jsonl`, '{}\n');
    await world.drain(tasks);
    await expectFailed(id, 'the step "assemble" failed');
  });

  test('when short ids name more than any file could hold', async () => {
    const id = await world.submit(jsonLines(new Array(2100).fill({ id: 'km1-do-1000000-' })));
    await world.drain();
    await expectFailed(id, 'over 2 GB');
  });

  test('when the groups pass their limit only across chunks', async () => {
    const id = await world.submit(jsonLines(Array.from({ length: 10_000 }, (_, i) => ({ group: Math.floor(i / 8) }))));
    await world.drain();
    await expectFailed(id, 'over 1,000 groups');
  });
});

describe.each(['plan', 'chunk', 'assemble'])('while the step "%s" is writing', (kind) => {
  async function interrupt(id, action) {
    const [task, ...others] = await world.drain([], isStep(kind));
    const gate = hold(world.proxy, ({ action }) => action === 's3:PutObject');
    const running = world.deliver(task);
    await gate.reached;
    world.proxy.intercept = undefined;
    await action();
    await world.drain();
    gate.open();
    expect(await running).toBe(true);
    await world.drain(others);
    expect(await world.keysUnder(`batches/${id}/${task.run}/`)).toEqual([]);
  }

  test('a cancelled batch stays cancelled, and leaves no file', async () => {
    const id = await world.submit(ROWS);
    await interrupt(id, () => world.api('POST', `/v1/batches/${id}/cancel`));
    expect((await world.api('GET', `/v1/batches/${id}`)).json.status).toBe('cancelled');
    expect((await world.api('GET', `/v1/batches/${id}/results`)).status).toBe(409);
  });

  test('a deleted batch stays deleted', async () => {
    const id = await world.submit(ROWS);
    await interrupt(id, () => world.api('DELETE', `/v1/batches/${id}`));
    expect((await world.api('GET', `/v1/batches/${id}`)).status).toBe(404);
  });

  test('a batch made again under the same idempotency key is untouched by the old one', async () => {
    const headers = { 'idempotency-key': kind };
    const id = await world.submit(ROWS, '', headers);
    await interrupt(id, async () => {
      await world.api('DELETE', `/v1/batches/${id}`);
      expect(await world.submit(manyRows(3, 'new'), '', headers)).toBe(id);
    });
    await world.expectComplete(id, manyRows(3, 'new'));
  });
});

describe('a completed batch that is being deleted is a 404', () => {
  const rows = manyRows(3);

  test.each([
    ['a request for it', (id) => world.api('GET', `/v1/batches/${id}`)],
    ['a repeat of its submission', (_, headers) => world.api('POST', '/v1/batches', rows, headers)],
  ])('to %s that is under way', async (name, ask) => {
    const headers = { 'idempotency-key': name };
    const id = await world.submit(rows, '', headers);
    await world.drain();
    const gate = hold(world.proxy, ({ key }) => key?.endsWith('/summary.json'));
    const asking = ask(id, headers);
    await gate.reached;
    world.proxy.intercept = undefined;
    await world.api('DELETE', `/v1/batches/${id}`);
    gate.open();
    expect((await asking).status).toBe(404);
  });

  test('after a deletion that failed halfway, which can be repeated', async () => {
    const path = `/v1/batches/${await world.submit(rows)}`;
    await world.drain();
    world.proxy.intercept = (call) => (call.operation === 'DeleteItem' ? refusal(call) : undefined);
    expect((await world.api('DELETE', path)).status).toBe(500);
    world.proxy.intercept = undefined;
    expect(await world.api('GET', path)).toMatchObject({
      status: 404,
      json: { error: { message: expect.stringContaining('send it again') } },
    });
    expect((await world.api('DELETE', path)).status).toBe(204);
  });

  test('but one whose summary merely cannot be read is not', async () => {
    const id = await world.submit(rows);
    await world.drain();
    await world.files.put((await world.keysUnder(`batches/${id}/`)).at(-1), 'damaged');
    expect((await world.api('GET', `/v1/batches/${id}`)).status).toBe(500);
  });
});

test.each([
  ['before it is read fails the batch', 'plan'],
  ['after it is read changes nothing', 'chunk'],
])('an upload replaced %s', async (_, kind) => {
  const { upload, url } = (await world.api('POST', '/v1/uploads')).json;
  await fetch(url, { method: 'PUT', body: ROWS });
  const id = await world.submit(undefined, `?upload=${upload}`);
  const tasks = await world.drain([], isStep(kind));
  await fetch(url, { method: 'PUT', body: manyRows(9, 'other') });
  await world.drain(tasks);
  if (kind === 'chunk') await world.expectComplete(id, ROWS);
  else expect((await world.api('GET', `/v1/batches/${id}`)).json.error.code).toBe('source_changed');
});

test('long rows are cut by size, and large results go up in parts of at least 5 MiB', async () => {
  const rows = jsonLines(
    Array.from({ length: 20 }, (_, k) => ({ problem: 'dictionary-order', s: 'ba'.repeat(500_000), k })),
  );
  world.proxy.calls.length = 0;
  const id = await world.submit(undefined, `?upload=${await world.upload(rows)}`);
  await world.drain();
  await world.expectComplete(id, rows);
  const sizes = (matches) =>
    world.proxy.calls.filter((call) => call.action === 's3:PutObject' && matches(call)).map(({ size }) => size);
  expect(sizes(({ key }) => key.endsWith('.rows.json'))).toHaveLength(5);
  expect(sizes(({ url }) => url.includes('partNumber')).filter((size) => size < 5 * 2 ** 20)).toHaveLength(1);
});
