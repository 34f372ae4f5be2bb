// Each file in stored/ is a data folder as a release left it. Never edit one; add another for each release.
import { readFileSync } from 'node:fs';
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, onTestFinished, test } from 'vitest';
import { dynamoClient } from '../../lib/aws/dynamodb.js';
import { startEmulators } from '../../lib/local/emulators.js';
import { readService } from '../../lib/local/service.js';
import { until } from '../support/processes.js';
import { evaluate, parseLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';
import { client, startTestStack } from '../support/stack.js';

const STORED = new URL('stored/', import.meta.url);
/** An inbox file of release-5.json and later, with a repeated reply, a mended request and a missing reply. */
const RETRIED = 'retried.jsonl';
/** One of release-7.json and later, with two models and a filter's error that names neither. */
const JOINED = 'joined.jsonl';

async function restore(name) {
  const { tables, files } = JSON.parse(readFileSync(new URL(name, STORED)));
  const folder = scratch(files);
  const emulators = await startEmulators(readService(), folder);
  const dynamodb = dynamoClient({ endpoint: emulators.endpoints.dynamodb });
  for (const [TableName, items] of Object.entries(tables)) {
    for (const Item of items) await dynamodb.send(new PutItemCommand({ TableName, Item }));
  }
  await emulators.stop();
  return folder;
}

async function open(name) {
  const stack = await startTestStack({}, await restore(name));
  onTestFinished(stack.stop);
  return { stack, api: client(() => stack.url) };
}

// The same four rows are in each: one right, one wrong, an error and an expired request, which the first release took
// for a row to solve. They are in a finished batch of the inbox, one that is graded but not assembled, and one that is
// only planned. The later releases also have a planned batch of prepared rows.
test.each([
  ['release-1.json', { score: 1 / 4, failedRequests: 0, solved: 1 }, 'would be right under'],
  ['release-2.json', { score: 1 / 4, failedRequests: null, unanswered: 1 }, 'before kmoves counted failed requests'],
  ['release-3.json', { score: 1 / 3, failedRequests: 1, missingReplies: 1 }, 'leaves out 1 failed request'],
  ['release-4.json', { score: 1 / 3, failedRequests: 1, missingReplies: 1 }, 'leaves out 1 failed request'],
  ['release-5.json', { score: 1 / 3, failedRequests: 1, missingReplies: 1 }, 'leaves out 1 failed request'],
  ['release-6.json', { score: 1 / 3, failedRequests: 1, missingReplies: 1, tasks: 3 }, 'leaves out 1 failed request'],
  ['release-7.json', { score: 1 / 3, failedRequests: 1, missingReplies: 1, tasks: 3 }, 'leaves out 1 failed request'],
])('%s opens whole', async (name, figures, note) => {
  const { stack, api } = await open(name);
  const { files } = JSON.parse(readFileSync(new URL(name, STORED)));
  const batches = [];
  const listed = (await api.get('/v1/batches')).json.batches.reverse();
  for (const { id } of listed.filter((batch) => ![RETRIED, JOINED].includes(batch.name))) {
    const batch = await api.ended(id);
    batches.push({ ...batch, text: await (await fetch(batch.resultsUrl)).text() });
  }
  const [finished, graded, planned, prepared] = batches;

  const { tasks = null } = figures;
  expect(finished.summary).toMatchObject({ ...figures, total: 4, tasks, groups: { m: { tasks, score: 1 / 3 } } });
  // From the fifth release on, the expired request counts under the only model.
  expect(finished.summary.groups.m.total).toBe(name >= 'release-5.json' ? 4 : 3);
  expect(finished.summary.notes).toContainEqual(expect.stringContaining(note));
  expect(JSON.stringify(finished.summary)).not.toMatch(/accuracy|lowers the score of all rows/);
  expect(finished.text).toBe(files[`s3/kmoves/batches/${finished.id}/inbox/results.jsonl._S3rver_object`]);

  const { text, summary } = await evaluate(files['inbox/night.jsonl']);
  expect([graded, planned]).toMatchObject([
    { text, summary },
    { text, summary },
  ]);
  expect(stack.proxies.schedule.calls.filter(({ operation }) => operation === 'PutItem')).toEqual([]);

  expect(batches).toHaveLength(name === 'release-1.json' ? 3 : 4);
  if (!prepared) return;
  const again = await api.ended((await api.post(`/v1/batches?from=${prepared.id}`)).json.id);
  expect(prepared.summary).toMatchObject({ total: 3, score: 1, failedRequests: 1, missingReplies: 1 });
  expect(again.summary).toEqual(prepared.summary);
  expect(parseLines(prepared.text).map(({ id }) => id)).toEqual(['a', '001', 'b']);
});

test.each([
  ['release-5.json', { score: 2 / 3, tasks: null }],
  ['release-6.json', { score: 1 / 2, tasks: 2 }],
  ['release-7.json', { score: 1 / 2, tasks: 2 }],
])('a summary of %s keeps the figures that it counted', async (release, figures) => {
  const { api } = await open(release);
  const { id } = (await api.get('/v1/batches')).json.batches.find(({ name }) => name === RETRIED);
  expect((await api.ended(id)).summary).toMatchObject({
    ...figures,
    failedRequests: 2,
    missingReplies: 1,
    problems: { 'matchstick-number': figures },
  });
});

test('a finished batch of several models keeps its summary', async () => {
  const { api } = await open('release-7.json');
  const { files } = JSON.parse(readFileSync(new URL('release-7.json', STORED)));
  const { id, summary } = JSON.parse(files[`outbox/${JOINED}.summary.json`]);
  expect(summary.score).toBe(1 / 2);
  expect((await api.ended(id)).summary).toEqual(summary);
});

test('a folder with a cached answer, and a chunk that was claimed, opens whole', async () => {
  const { stack, api } = await open('format-1.json');

  const results = [];
  for (const { id } of (await api.get('/v1/batches')).json.batches) {
    const { summary, resultsUrl } = await api.ended(id);
    results.push({ total: summary.total, score: summary.score, line: await (await fetch(resultsUrl)).json() });
  }
  expect(results).toMatchObject([
    { total: 1, score: null, line: { id: 'b', answer: '71' } },
    { total: 1, score: 1, line: { id: 'a', verdict: 'accepted' } },
  ]);
  const cached = await until(async () => {
    const { json } = await api.post('/v1/dictionary-order/solve', '7 2 atcoder');
    return json.cache !== 'unavailable' && json;
  });
  expect(cached).toMatchObject({ answer: 'actoder', cache: 'hit' });
  expect(stack.proxies.schedule.calls.filter(({ operation }) => operation === 'PutItem')).toEqual([]);
});
