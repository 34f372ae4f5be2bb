// Several batches can read one upload. Deleting one must never harm another, and deleting the last removes the upload.

import { beforeEach, describe, expect, test } from 'vitest';
import { newBatch, randomId } from '../../../lib/batch/engine/lifecycle.js';
import { hold } from '../../support/proxy.js';
import { failure } from '../../support/replies.js';
import { manyRows } from '../../support/rows.js';
import { isStep, useEngine } from './harness.js';

const world = useEngine();
const ROWS = manyRows(5);
const get = async (id) => (await world.api('GET', `/v1/batches/${id}`)).json;
const remove = (id) => world.api('DELETE', `/v1/batches/${id}`);
const regrade = (id, headers, query = '') => world.api('POST', `/v1/batches?from=${id}${query}`, undefined, headers);

let upload;
let key;
async function newUpload() {
  upload = await world.upload(ROWS);
  key = `uploads/inbox/${upload}`;
}
beforeEach(newUpload);

const fromUpload = () => world.submit(undefined, `?upload=${upload}`);
const isUploadKept = async () => (await world.files.info(key)) !== undefined;
const idsOfUsers = async () =>
  (await world.batches.list('inbox', 100)).batches.filter(({ source }) => source.key === key).map(({ id }) => id);

/** A queued batch as earlier releases stored it: nothing but its source says that it uses the upload. */
async function storedByEarlierRelease() {
  const source = { key, etag: (await world.files.info(key)).etag };
  const batch = newBatch({ id: randomId(), run: randomId().slice(0, 12), owner: 'inbox', options: {}, source }, 30);
  await world.batches.create(batch);
  world.proxy.messages.push(JSON.stringify({ format: 1, id: batch.id, run: batch.run, step: 'plan' }));
  return batch.id;
}

/** On AWS, the owner's index can lag behind the table. Here it shows nothing at all. */
const laggingIndex = ({ operation }) => (operation === 'Query' ? { json: { Items: [] } } : undefined);

/** The batch completes and can be graded again, and the upload goes when it is deleted. */
async function expectUnharmed(id, tasks) {
  await world.drain(tasks);
  expect(await get(id)).toMatchObject({ status: 'completed', total: 5, canGradeAgain: true });
  await remove(id);
  expect(await isUploadKept()).toBe(false);
}

/** Runs `meanwhile` before the request's call number `calls`, or after the request if it makes fewer. */
async function interrupted(calls, request, meanwhile) {
  let seen = 0;
  const gate = hold(world.proxy, () => seen++ === calls);
  const asking = request();
  const wasReached = await Promise.race([gate.reached.then(() => true), asking.then(() => false)]);
  world.proxy.intercept = undefined;
  const other = await meanwhile();
  gate.open();
  return { wasReached, reply: await asking, other };
}

const PAIRS = {
  'of one upload': async () => [await fromUpload(), await fromUpload()],
  'of which one grades the other again': async () => {
    const original = await fromUpload();
    return [original, (await regrade(original)).json.id];
  },
  'of an earlier release': async () => [await storedByEarlierRelease(), await storedByEarlierRelease()],
  'of two releases': async () => [await storedByEarlierRelease(), await fromUpload()],
};

describe.each(Object.keys(PAIRS))('of two batches %s', (pair) => {
  test('the older can be deleted while the newer is queued', async () => {
    const [older, newer] = await PAIRS[pair]();
    await remove(older);
    await expectUnharmed(newer);
  });

  test('the newer can be deleted while the older is running', async () => {
    const [older, newer] = await PAIRS[pair]();
    const tasks = await world.drain([], isStep('chunk'));
    await remove(newer);
    await expectUnharmed(older, tasks);
  });
});

test('a finished batch can still be graded again when the other is deleted', async () => {
  const [deleted, kept] = await PAIRS['of one upload']();
  await world.drain();
  await remove(deleted);
  const again = (await regrade(kept)).json.id;
  await world.drain();
  await world.expectComplete(again, ROWS);
});

test('two deletions at once remove the upload, wherever the first is held up', async () => {
  for (let calls = 0, wasReached = true; wasReached; calls++) {
    await newUpload();
    const [first, second] = await PAIRS['of two releases']();
    ({ wasReached } = await interrupted(
      calls,
      () => remove(first),
      () => remove(second),
    ));
    expect(await isUploadKept(), `before call ${calls}`).toBe(false);
  }
  world.take();
});

test("a batch that the owner's index does not show yet is safe", async () => {
  const [deleted, kept] = [await fromUpload(), await fromUpload()];
  world.proxy.intercept = laggingIndex;
  await remove(deleted);
  await expectUnharmed(kept);
});

test("a deleted batch that the owner's index still shows does not keep the upload", async () => {
  const [first, second] = [await storedByEarlierRelease(), await storedByEarlierRelease()];
  let stale;
  world.proxy.intercept = async ({ operation, input, send }) => {
    if (operation !== 'Query') return undefined;
    stale ??= await send(input);
    return { json: stale };
  };
  await remove(first);
  await remove(second);
  expect(await isUploadKept()).toBe(false);
});

test('a deletion that dies at each of its writes harms no other batch, and can be repeated', async () => {
  let writes = 0;
  for (let hasDied = true; hasDied; writes++) {
    await newUpload();
    const [deleted, kept] = [await fromUpload(), await fromUpload()];
    hasDied = await world.diesAt(writes, () => remove(deleted));
    await remove(deleted);
    expect(await isUploadKept()).toBe(true);

    await world.diesAt(writes, () => remove(kept));
    await remove(kept);
    expect(await isUploadKept()).toBe(false);
  }
  world.take();
  expect(writes).toBeGreaterThan(4);
});

test('a submission that dies at each of its writes leaves a batch that is safe, or none', async () => {
  let writes = 0;
  for (let hasDied = true; hasDied; writes++) {
    await newUpload();
    const original = await fromUpload();
    hasDied = await world.diesAt(writes, () => regrade(original));
    await remove(original);
    for (const id of await idsOfUsers()) {
      await world.quietFor(id, 5);
      await world.schedule();
      await expectUnharmed(id);
    }
    expect(await isUploadKept()).toBe(false);
  }
  expect(writes).toBeGreaterThan(3);
});

test.each([
  ['from=', 'submission', regrade, 409],
  ['from=', 'deletion', regrade, 409],
  ['upload=', 'submission', () => world.api('POST', `/v1/batches?upload=${upload}`), 404],
])(
  '%s in a race with the last deletion keeps the upload or leaves no batch, wherever the %s is held up',
  async (_, held, submit, refusedWith) => {
    const statuses = new Set();
    for (let calls = 0, wasReached = true; wasReached; calls++) {
      await newUpload();
      const original = await fromUpload();
      const requests = { submission: () => submit(original), deletion: () => remove(original) };
      const race = await interrupted(calls, requests[held], requests[held === 'deletion' ? 'submission' : 'deletion']);
      const { status, json } = held === 'submission' ? race.reply : race.other;
      expect({ users: await idsOfUsers(), isKept: await isUploadKept() }, `before call ${calls}`).toEqual(
        status === 202 ? { users: [json.id], isKept: true } : { users: [], isKept: false },
      );
      statuses.add(status);
      wasReached = race.wasReached;
    }
    world.take();
    // Once the original is deleted, from= names no batch.
    expect(statuses).toEqual(new Set([202, refusedWith, 404]));
  },
);

describe('from= is refused at once', () => {
  async function fromInbox() {
    await world.files.put(`inbox/${upload}`, ROWS);
    await world.schedule();
    return world.take()[0].id;
  }

  test.each([
    ['replaced in the inbox', fromInbox, () => world.files.put(`inbox/${upload}`, manyRows(1))],
    ['removed from the inbox', fromInbox, () => world.files.remove([`inbox/${upload}`])],
    ['upload has expired', fromUpload, () => world.files.remove([key])],
    ['upload has been replaced', fromUpload, () => world.files.put(key, manyRows(1))],
  ])('with "%s", but a repeat still gives its batch', async (cause, makeOriginal, loseRows) => {
    const headers = { 'idempotency-key': cause };
    const original = await makeOriginal();
    const again = (await regrade(original, headers)).json.id;
    world.take();
    expect((await get(original)).canGradeAgain).toBe(true);

    await loseRows();
    for (const id of [original, again]) {
      expect(await regrade(id)).toMatchObject(failure(409, cause));
      expect((await get(id)).canGradeAgain).toBe(false);
    }
    expect(await regrade(original, headers)).toMatchObject({ status: 202, json: { id: again } });
    expect(world.take()).toEqual([]);
  });

  test('for rows that came in a body', async () => {
    const id = await world.submit(ROWS);
    expect(await regrade(id)).toMatchObject(failure(409, "a request's body"));
    expect((await get(id)).canGradeAgain).toBe(false);
  });
});

test('a repeated Idempotency-Key gives the same batch after its original is deleted, and only for that original', async () => {
  const headers = { 'idempotency-key': 'again' };
  const original = await fromUpload();
  const { id } = (await regrade(original, headers)).json;
  await remove(original);
  expect(await regrade(original, headers)).toMatchObject({ status: 202, json: { id } });
  expect(await regrade(original, headers, '&strict=true')).toMatchObject(failure(409, 'other rows or options'));
  expect(await regrade(randomId(), headers)).toMatchObject(failure(404, 'no such batch'));
  expect(await regrade(original)).toMatchObject(failure(404, 'no such batch'));
  await expectUnharmed(id);
});

describe('from= inherits the options', () => {
  const INHERITED = { problem: 'matchstick-number', rule: 'segments', strict: true };
  const submit = (options = INHERITED) => world.submit(undefined, `?upload=${upload}&${new URLSearchParams(options)}`);

  test.each([
    ['', {}],
    ['&extract=true', { extract: true }],
    ['&extract', { extract: true }],
    ['&strict', {}],
    ['&rule=conserved', { rule: 'conserved' }],
    ['&rule=&strict=', { rule: undefined, strict: undefined }],
    ['&rule=false&strict=false&fields=&by=', { rule: undefined, strict: undefined }],
    ['&strict=0', { strict: undefined }],
    ['&problem=dictionary-order&rule=', { problem: 'dictionary-order', rule: undefined }],
  ])('and the query "%s" changes them', async (query, changes) => {
    expect((await regrade(await submit(), {}, query)).json.options).toEqual({ ...INHERITED, ...changes });
    world.take();
  });

  test.each([
    ['&problem=dictionary-order', 'as in rule=, clears one'],
    ['&rule=&rule=conserved', 'two different values'],
    ['&rules=', 'unknown query parameter'],
  ])('and refuses the query "%s"', async (query, cause) => {
    expect(await regrade(await submit(), {}, query)).toMatchObject(failure(400, cause));
  });

  test('but without it there is nothing to clear, and an empty rule is a mistake', async () => {
    expect(await world.api('POST', '/v1/batches?rule=', ROWS)).toMatchObject(failure(400, 'rule must be'));
  });

  test('and an Idempotency-Key tells a repeat from another request, whether or not the original is there', async () => {
    const headers = { 'idempotency-key': 'inherits' };
    const [original, other] = [await submit(), await submit({ strict: true })];
    const { id } = (await regrade(original, headers, '&extract=true&strict=')).json;
    for (const _ of ['before the deletion', 'after it']) {
      expect((await regrade(original, headers, '&strict=false&extract')).json).toMatchObject({
        id,
        options: { rule: 'segments', extract: true },
      });
      for (const query of ['&extract=true', '&strict='])
        expect((await regrade(original, headers, query)).status).toBe(409);
      expect((await regrade(other, headers, '&extract=true&strict=')).status).toBe(409);
      await remove(original);
    }
  });
});
