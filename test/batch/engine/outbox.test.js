import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { whyNoOutbox, writeOutbox } from '../../../lib/batch/engine/outbox.js';

const SUMMARIES = {
  good: { total: 9, solved: 0, errors: 1, unanswered: 7, failedRequests: 7, missingReplies: 2 },
  outage: { total: 4, solved: 0, errors: 0, unanswered: 3, failedRequests: 3, missingReplies: 2 },
  errors: { total: 4, solved: 0, errors: 4, unanswered: 0, failedRequests: 0, missingReplies: 0 },
  solved: { total: 4, solved: 4, errors: 0, unanswered: 0, failedRequests: 0, missingReplies: 0 },
  unanswered: { total: 4, solved: 0, errors: 0, unanswered: 4, failedRequests: 0, missingReplies: 0 },
  failed: undefined,
};
const KILLED = new Error('killed');

/** Writes a version of the file `a`, whose results are its id. False if it was killed, after `writes` writes. */
async function publish(files, kind, id, writes = Number.POSITIVE_INFINITY) {
  let left = writes;
  const survive = () => left-- > 0 || Promise.reject(KILLED);
  const store = {
    info: async (key) => (files.has(key) ? {} : undefined),
    read: (key) => [files.get(key)],
    putStream: async (key, body) => (await survive()) && files.set(key, await text(body)),
    remove: async ([key]) => (await survive()) && files.delete(key),
  };
  const summary = typeof kind === 'string' ? SUMMARIES[kind] : kind;
  return writeOutbox(store, 'a', JSON.stringify({ format: 3, id, kind, summary }), summary && [id]).then(
    (written) => written,
    (error) => (error === KILLED ? false : Promise.reject(error)),
  );
}

/** The summary of a pair, which must describe the results beside it. */
function pairOf(files, stem) {
  const summary = JSON.parse(files.get(`outbox/${stem}.summary.json`) ?? 'null');
  if (summary) expect(files.get(`outbox/${stem}.results.jsonl`)).toBe(summary.summary && summary.id);
  return summary;
}

test('the last good pair outlives every order of three newer versions, each killed at any write or at none', async () => {
  async function explore(before, lastGood, depth) {
    for (const kind of Object.keys(SUMMARIES)) {
      for (let writes = 0, hasEnded = false; !hasEnded; writes++) {
        const [files, id] = [new Map(before), `version ${depth}`];
        hasEnded = await publish(files, kind, id, writes);
        const [newest, kept] = [pairOf(files, 'a'), pairOf(files, 'a.last-good')];
        const expected = newest?.id === id && kind === 'good' ? id : lastGood;
        expect((newest?.kind === 'good' ? newest : kept).id).toBe(expected);
        if (hasEnded) expect(newest.id).toBe(id);
        if (hasEnded && kind === 'good') expect(files.size).toBe(2);
        if (depth < 3) await explore(files, expected, depth + 1);
      }
    }
  }
  const files = new Map();
  await publish(files, 'good', 'first');
  await explore(files, 'first', 1);
});

test.each([
  ['outage', 'more missing replies'],
  ['errors', 'every row is an error'],
  ['solved', 'no answer to check'],
  ['unanswered', 'no answer to check'],
  ['failed', 'its batch failed'],
])('after a good version, one that is %s names its fault', async (kind, cause) => {
  const files = new Map();
  expect(await publish(files, 'good', 'first')).toEqual({ fault: undefined });
  expect(await publish(files, kind, 'second')).toEqual({ fault: expect.stringContaining(cause) });
});

test('a mixed file that has no score goes badly, and the last good pair stays', async () => {
  const files = new Map();
  await publish(files, 'good', 'first');
  const mixed = (wrong) => ({ ...SUMMARIES.good, errorsOfNoModel: { failed: 2, wrong } });
  expect(await publish(files, mixed(1), 'second')).toEqual({ fault: expect.stringContaining('mixes models') });
  expect(pairOf(files, 'a.last-good').id).toBe('first');
  expect(await publish(files, mixed(0), 'third')).toEqual({ fault: undefined });
});

test.each(['solved', 'unanswered', 'good'])('a name that has only ever solved may next be %s', async (kind) => {
  const files = new Map();
  await publish(files, 'solved', 'first');
  await publish(files, kind, 'second');
  expect([...files.keys()].toSorted()).toEqual(['outbox/a.results.jsonl', 'outbox/a.summary.json']);
});

test.each([
  ['its results were taken away', (files) => files.delete('outbox/a.results.jsonl')],
  ['its summary was overwritten', (files) => files.set('outbox/a.summary.json', 'notes')],
])('a failure is still reported if %s, and no half of a pair is kept', async (_, meddle) => {
  const files = new Map();
  await publish(files, 'good', 'first');
  meddle(files);
  await publish(files, 'failed', 'second');
  expect([...files.keys()]).toEqual(['outbox/a.summary.json']);
});

test.each([
  [{ total: 4, errors: 0, failedRequests: 3, missingReplies: 0 }, false],
  [{ total: 4, errors: 0, failedRequests: 2, missingReplies: 0 }, true],
  [{ total: 4, errors: 0 }, true],
])("in an earlier release's summary %j, every failed request is missing", async (summary, isKept) => {
  const files = new Map([
    ['outbox/a.summary.json', JSON.stringify({ format: 2, summary })],
    ['outbox/a.results.jsonl', 'old'],
  ]);
  await publish(files, 'failed', 'second');
  expect(files.has('outbox/a.last-good.summary.json')).toBe(isKept);
});

test("a name must leave room for the last good results, and must not be another file's", () => {
  expect(['x'.repeat(993), 'x'.repeat(994), 'a.last-good', 'a.last-good.csv'].map(whyNoOutbox)).toEqual([
    undefined,
    expect.stringContaining('too long'),
    expect.stringContaining('ends in .last-good'),
    undefined,
  ]);
});
