import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, test } from 'vitest';
import { fileStore, s3Client } from '../../lib/aws/file-store.js';

/** The client's own timeouts and the server's pauses are both divided by this. */
const SPEED_UP = 10;
const TRICKLE_SECONDS = 27; // Longer than any of the client's timeouts.
let files;

const server = createServer(async (request, response) => {
  response.writeHead(200, { 'content-length': TRICKLE_SECONDS }).write('.');
  if (request.url.includes('stalled')) return;
  for (let sent = 1; sent < TRICKLE_SECONDS; sent++) response.write(await sleep(1000 / SPEED_UP, '.'));
  response.end();
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = s3Client({ endpoint: `http://127.0.0.1:${server.address().port}` });
  const { requestHandler } = client.config;
  for (const [name, value] of Object.entries(await requestHandler.configProvider)) {
    if (name.endsWith('Timeout') && typeof value === 'number')
      requestHandler.updateHttpClientConfig(name, value / SPEED_UP);
  }
  files = fileStore(client, 'bucket');
});
afterAll(() => server.close().closeAllConnections());

test.concurrent('a body that stalls ends in an error, where the SDK alone would wait for ever', async ({ expect }) => {
  await expect(text(files.read('stalled'))).rejects.toThrow();
});

test.concurrent('a body that is slow but moving is read to its end', async ({ expect }) => {
  expect(await text(files.read('slow'))).toHaveLength(TRICKLE_SECONDS);
});
