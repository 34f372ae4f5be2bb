// A batch through the packaged functions, each a process of its own: its AWS calls, its time and its memory.

import { readFileSync } from 'node:fs';
import { sqsClient } from '../../lib/aws/step-queue.js';
import { startEmulators } from '../../lib/local/emulators.js';
import { endpointEnvironment, OFFLINE_ENVIRONMENT } from '../../lib/local/offline.js';
import { readService } from '../../lib/local/service.js';
import { httpEvent, sqsEvent } from '../support/events.js';
import { packageService, startLambda } from '../support/lambda-process.js';
import { startProxy } from '../support/proxy.js';
import { takeMessages } from '../support/queues.js';
import { scratch } from '../support/scratch.js';
import { atMost, elapsed, exact, figure, ms, peakMegabytes } from './measure.js';
import { rowsFile } from './rows.js';

const QUEUES = { worker: 'WorkQueue', coordinator: 'ControlQueue' };

async function runBatch(packaged, { endpoints, refs }, count, query = '') {
  const proxy = await startProxy(endpoints);
  const sqs = sqsClient({ endpoint: endpoints.sqs });
  const base = { ...OFFLINE_ENVIRONMENT, ...endpointEnvironment(proxy.endpoints) };
  const lambdas = {};
  for (const name of ['batches', ...Object.keys(QUEUES)])
    lambdas[name] = await startLambda(packaged, name, { refs, base });
  const api = async (method, path) =>
    JSON.parse((await lambdas.batches.invoke(httpEvent(method, path, undefined, { owner: 'bench' }))).body);

  const { upload, url } = await api('POST', '/v1/uploads');
  await fetch(url, { method: 'PUT', body: readFileSync(rowsFile(count)) });
  const { id } = await api('POST', `/v1/batches?upload=${upload}${query}`);
  const times = { worker: [], coordinator: [] };
  const messages = () => times.worker.length + times.coordinator.length;
  for (let before = -1; before < messages(); ) {
    before = messages();
    for (const [name, queue] of Object.entries(QUEUES)) {
      for (const body of await takeMessages(sqs, refs[queue]))
        times[name].push(await elapsed(() => lambdas[name].invoke(sqsEvent([body]))));
    }
  }
  if ((await api('GET', `/v1/batches/${id}`)).summary?.solved !== count)
    throw new Error('the batch did not solve every row');

  const calls = { 'sqs:ReceiveMessage': messages(), 'sqs:DeleteMessage': messages() }; // Lambda makes these.
  for (const { action } of proxy.calls) calls[action] = (calls[action] ?? 0) + 1;
  const peaks = { worker: peakMegabytes(lambdas.worker.pid), coordinator: peakMegabytes(lambdas.coordinator.pid) };
  for (const each of [proxy, ...Object.values(lambdas)]) each.stop();
  return { perThousand: (1000 * sum(Object.values(calls))) / count, calls, times, peaks };
}

const sum = (values) => values.reduce((a, b) => a + b, 0);
const listed = ({ calls }) =>
  Object.entries(calls)
    .map(([action, count]) => `${action} ${count}`)
    .sort()
    .join(', ');
const work = ({ times }) =>
  Object.entries(times)
    .map(([name, each]) => `${name}s ${ms(sum(each))}, the longest ${ms(Math.max(...each))}`)
    .join('; ');

export async function* steps() {
  const packaged = await packageService();
  const emulators = await startEmulators(readService(), scratch());
  const small = await runBatch(packaged, emulators, 100_000);
  yield exact(atMost(3, 'AWS calls, 100,000 rows', small.perThousand, 'for 1,000 rows'));
  const cached = await runBatch(packaged, emulators, 100_000, '&cache=true');
  yield exact(
    atMost(
      55,
      'AWS calls, 100,000 rows, `cache=true`',
      cached.perThousand,
      'for 1,000 rows',
      `${listed(cached)}; ${work(cached)}`,
    ),
  );
  const large = await runBatch(packaged, emulators, 1_000_000);
  yield figure('AWS calls, 1,000,000 rows', large.perThousand, 'for 1,000 rows', `${listed(large)}; ${work(large)}`);

  const growth = (name) => [
    large.peaks[name] / small.peaks[name],
    '×',
    `${Math.round(small.peaks[name])} MB, then ${Math.round(large.peaks[name])} MB`,
  ];
  yield atMost(1.25, "a worker's memory, from 100,000 rows to 1,000,000", ...growth('worker'));
  yield figure("the coordinator's", ...growth('coordinator'));
  await emulators.stop();
}
