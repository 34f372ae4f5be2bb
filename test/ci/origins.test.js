// A real browser decides what a page on another origin may send and read.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { startTestStack } from '../support/stack.js';

const site = createServer((_, response) => response.end('<title>Another site</title>'));
let browser;
let stack;

/** The site has two origins, of which only localhost is listed. */
const originOf = (host) => `http://${host}:${site.address().port}`;

beforeAll(async () => {
  await once(site.listen(0, '127.0.0.1'), 'listening');
  stack = await startTestStack({ KMOVES_API_KEYS: 'team:key', KMOVES_ORIGINS: originOf('localhost') });
  browser = await launchChromium();
});
afterAll(async () => {
  await browser.close();
  await stack.stop();
  site.close();
});

async function inPageOf(host, script) {
  const page = await browser.newPage();
  await page.goto(originOf(host));
  return page.evaluate(script, stack.url);
}

test('a listed origin reads refusals and headers, and takes a batch from its upload to its deletion', async () => {
  const seen = await inPageOf('localhost', async (api) => {
    const call = (method, path, headers, body) =>
      fetch(api + path, { method, body, headers: { authorization: 'Bearer key', ...headers } });
    const refusals = [await fetch(`${api}/v1/batches`), await call('GET', '/v1/batches', { authorization: 'wrong' })];
    const asText = { accept: 'text/plain', 'content-type': 'application/json' };
    const solved = await call('POST', '/v1/dictionary-order/solve?cache=false', asText, '{"s":"ba","k":2}');
    const { upload, url } = await (await call('POST', '/v1/uploads')).json();
    await fetch(url, { method: 'PUT', body: new Blob(['s,k\nba,2\n'], { type: 'text/csv' }) });
    const created = await call('POST', `/v1/batches?upload=${upload}`, { 'idempotency-key': 'once' });
    const batch = created.headers.get('location');
    let results;
    do results = await call('GET', `${batch}/results`);
    while (results.status === 409);
    return {
      refusals: refusals.map(({ status }) => status),
      cache: solved.headers.get('kmoves-cache'),
      answer: (await results.json()).answer,
      deleted: (await call('DELETE', batch)).status,
    };
  });
  expect(seen).toEqual({ refusals: [401, 403], cache: 'skipped', answer: 'ab', deleted: 204 });
});

test('another origin reads nothing, even with a key', async () => {
  const call = (api) => fetch(`${api}/v1/problems`, { headers: { authorization: 'Bearer key' } });
  await expect(inPageOf('127.0.0.1', call)).rejects.toThrow('Failed to fetch');
});
