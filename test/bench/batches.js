import { readFileSync } from 'node:fs';
import { startServer, until } from '../support/processes.js';
import { scratch } from '../support/scratch.js';
import { client } from '../support/stack.js';
import { overConnections } from './http.js';
import { atLeast, atMost, elapsed, figure, medians, ms } from './measure.js';
import { distinctRows, rowsFile } from './rows.js';

const [SMALL, LARGE] = [100_000, 1_000_000];
const SINGLE_REQUESTS = 3000;

async function submit(api, bytes) {
  const { upload, url } = (await api.post('/v1/uploads')).json;
  await fetch(url, { method: 'PUT', body: bytes });
  return (await api.post(`/v1/batches?upload=${upload}`)).json.id;
}

export async function* batches() {
  const env = { KMOVES_DATA: scratch() };
  let server = await startServer(env);
  const api = client(() => server.url);
  const batch = (count) => {
    const bytes = readFileSync(rowsFile(count));
    return async () => {
      const { summary } = await api.ended(await submit(api, bytes));
      if (summary?.solved !== count) throw new Error('the batch did not solve every row');
    };
  };
  let round = 0;
  const singly = () => {
    const rows = distinctRows(SINGLE_REQUESTS, `singly ${round++}`);
    return overConnections(server.url, 8, async (post) => {
      for (let row = rows.pop(); row; row = rows.pop()) {
        const { problem, ...fields } = row;
        if ((await post(`/v1/${problem}/solve`, JSON.stringify(fields))).status !== 200)
          throw new Error('a request failed');
      }
    });
  };

  try {
    const [small, requests] = await medians([batch(SMALL), singly], 5, 2);
    const [batchRate, singleRate] = [(1000 * SMALL) / small, (1000 * SINGLE_REQUESTS) / requests];
    const rates = `${Math.round(batchRate)} rows a second, against ${Math.round(singleRate)}`;
    yield atLeast(50, 'a 100,000-row batch on the local stack', batchRate / singleRate, '× one request a case', rates);
    const [large] = await medians([batch(LARGE)], 3, 0);
    yield atMost(12, 'its time, from 100,000 rows to 1,000,000', large / small, '×', ms(large));

    const id = await submit(api, readFileSync(rowsFile(SMALL)));
    await until(async () => (await api.get(`/v1/batches/${id}`)).json.done > 0);
    await server.stop('SIGKILL');
    const recovery = await elapsed(async () => {
      server = await startServer(env);
      await api.ended(id);
    });
    yield figure('from a restart after SIGKILL to the end of a 100,000-row batch', recovery / 1000, 's');
  } finally {
    await server.stop();
  }
}
