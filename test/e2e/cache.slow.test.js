// The cache, when DynamoDB is slow, fails, or gives an item that is damaged. On AWS, an expired item stays readable for days.

import { setTimeout as sleep } from 'node:timers/promises';
import { UpdateItemCommand } from '@aws-sdk/client-dynamodb';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { dynamoClient } from '../../lib/aws/dynamodb.js';
import { until } from '../support/processes.js';
import { HANG, throttle } from '../support/proxy.js';
import { client, startTestStack } from '../support/stack.js';

let stack;
let proxy;
let k = 100;
const solve = async (budget) =>
  (await client(() => stack.url).post('/v1/dictionary-order/solve', { s: 'cba', k: budget })).json;
const untilHealthy = () => until(async () => (await solve(k++)).cache === 'miss');

beforeAll(async () => {
  stack = await startTestStack();
  proxy = stack.proxies['dictionary-order'];
  await untilHealthy();
});
afterEach(async () => {
  proxy.intercept = undefined;
  await untilHealthy();
});
afterAll(() => stack.stop());

test.each([
  ['is down', () => 'reset'],
  ['hangs', HANG],
  ['throttles', throttle],
  ['hangs on writes alone', ({ isWrite }) => (isWrite ? HANG() : undefined)],
])('the right answer comes while DynamoDB %s', async (_, fault) => {
  proxy.intercept = fault;
  expect(await solve(k++)).toMatchObject({ answer: 'abc', cache: 'unavailable' });
});

test("a function's first call may take longer than the later ones", async () => {
  const cacheOf = async (digits) =>
    (await client(() => stack.url).post('/v1/matchstick-number/solve', { digits, k: 3 })).json.cache;
  stack.proxies['matchstick-number'].intercept = ({ isWrite }) => (isWrite ? undefined : sleep(600));
  expect(await cacheOf('1')).toBe('miss');
  expect(await cacheOf('2')).toBe('unavailable');
});

test('a cache that is down is left alone, and is used again once it is back', async () => {
  await solve(5);
  proxy.intercept = HANG;
  for (let i = 0; i < 3; i++) await solve(5);
  proxy.calls.length = 0;
  for (let i = 0; i < 20; i++) expect((await solve(5)).cache).toBe('unavailable');
  expect(proxy.calls.length).toBeLessThan(10);
  proxy.intercept = undefined;
  await until(async () => (await solve(5)).cache === 'hit');
});

test.each([
  ['expired', 'expiresAt', { N: String(Math.floor(Date.now() / 1000) - 1) }],
  ['altered', 'answer', { S: '{"runs":[{"text":"cab","repeat":1}],"moves":2}' }],
  ['of the wrong type', 'answer', { N: '1' }],
  ['of a later format', 'format', { N: '2' }],
])('an item that is %s is a miss, and is replaced', async (_, name, value) => {
  const budget = k++;
  const { key } = await solve(budget);
  const dynamodb = dynamoClient({ endpoint: stack.emulators.endpoints.dynamodb });
  await dynamodb.send(
    new UpdateItemCommand({
      TableName: 'CacheTable',
      Key: { key: { S: key } },
      UpdateExpression: 'SET #name = :value',
      ExpressionAttributeNames: { '#name': name },
      ExpressionAttributeValues: { ':value': value },
    }),
  );
  expect([await solve(budget), await solve(budget)]).toMatchObject([
    { answer: 'abc', cache: 'miss' },
    { answer: 'abc', cache: 'hit' },
  ]);
});

test('an item expires in 30 days, counted in epoch seconds', async () => {
  let item;
  proxy.intercept = ({ input }) => {
    item = input.Item ?? item;
  };
  await solve(k++);
  expect((Number(item.expiresAt.N) - Date.now() / 1000) / 86_400).toBeCloseTo(30, 1);
});
