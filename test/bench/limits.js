// Each function's heaviest work, out of its zip: does its CPU time fit its timeout on the share of a core that it gets?

import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { fileStore, s3Client } from '../../lib/aws/file-store.js';
import { sqsClient } from '../../lib/aws/step-queue.js';
import { seededRandom } from '../../lib/cases/random.js';
import { BUCKET, startEmulators } from '../../lib/local/emulators.js';
import { endpointEnvironment, OFFLINE_ENVIRONMENT } from '../../lib/local/offline.js';
import { readService } from '../../lib/local/service.js';
import { httpEvent, SCHEDULED_EVENT, sqsEvent } from '../support/events.js';
import { packageService, resourcesOf, startLambda } from '../support/lambda-process.js';
import { takeMessages } from '../support/queues.js';
import { jsonLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';
import { atMost, ms, peakMegabytes } from './measure.js';

const MEGABYTES_A_CORE = 1769;
const CLOCK_TICK_MS = 10;
const N = 1_000_000;
const random = seededRandom('limits');

function cpuMs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) * CLOCK_TICK_MS;
}

/** A million rows in just under 1 GB, as quoted CSV, which is the slowest to read. */
function largestFile() {
  const rows = Array.from(
    { length: 1000 },
    () => `"${random.text('0123456789', 485)}",600,segments,"${random.text('0123456789', 485)}"\n`,
  );
  return Buffer.concat([gzipSync('digits,k,rule,output\n'), ...new Array(1000).fill(gzipSync(rows.join('')))]);
}

/** Chunks of the longest cases, and of the prose that is slowest to search. */
function heaviestChunks() {
  const digits = random.text('0123456789', N);
  const longest = [2, 3, N, 3 * N].map((k) => ({ digits, k, rule: 'segments', output: digits }));
  const prose = ['Answer: \n', '\\boxed{}', '* a'].map((unit) => ({
    digits: '1',
    k: 3,
    output: unit.repeat(3_400_000 / unit.length),
  }));
  const numbers = new Array(4000).fill({ digits: '1', k: 3, output: '1 '.repeat(450) });
  return jsonLines([...longest, ...prose, ...numbers]);
}

export async function* limits() {
  const packaged = await packageService({ KMOVES_INBOX_OPTIONS: 'extract=true' });
  const emulators = await startEmulators(readService(), scratch());
  const { endpoints, refs } = emulators;
  const base = { ...OFFLINE_ENVIRONMENT, ...endpointEnvironment(endpoints) };
  const lambdas = {};
  for (const name of ['matchstick-number', 'batches', 'schedule', 'coordinator', 'worker'])
    lambdas[name] = await startLambda(packaged, name, { refs, base });

  const heaviest = {};
  async function invoke(name, work, event) {
    const before = cpuMs(lambdas[name].pid);
    const reply = await lambdas[name].invoke(event);
    if (reply?.batchItemFailures?.length > 0 || reply?.statusCode >= 400) throw new Error(`${work} failed`);
    heaviest[work] = { name, cpu: Math.max(heaviest[work]?.cpu ?? 0, cpuMs(lambdas[name].pid) - before) };
  }

  const digits = random.text('0123456789', N);
  const post = (path, body, headers) => httpEvent('POST', path, JSON.stringify(body), { headers, owner: 'bench' });
  await invoke(
    'matchstick-number',
    'solve',
    post('/v1/matchstick-number/solve', { digits, k: 1e9 }, { accept: 'text/plain', 'accept-encoding': 'gzip' }),
  );
  await invoke(
    'matchstick-number',
    'check',
    post('/v1/matchstick-number/check', { digits, k: 2, marked: true, output: 'Answer: \n'.repeat(290_000) }),
  );
  await invoke('batches', 'submit', post('/v1/batches', { s: 'a', k: 0, output: 'x'.repeat(3_999_000) }));

  const files = fileStore(s3Client({ endpoint: endpoints.s3 }), BUCKET);
  const sqs = sqsClient({ endpoint: endpoints.sqs });
  await files.put('inbox/largest', largestFile());
  await files.put('inbox/heaviest', heaviestChunks());
  await invoke('schedule', 'schedule', SCHEDULED_EVENT);
  for (let round = 0; round < 3; round++) {
    for (const [name, queue] of [
      ['coordinator', refs.ControlQueue],
      ['worker', refs.WorkQueue],
    ]) {
      for (const body of await takeMessages(sqs, queue))
        await invoke(name, name === 'worker' ? 'chunk' : JSON.parse(body).step, sqsEvent([body]));
    }
  }
  for (const name of ['largest', 'heaviest']) {
    if (!(await files.info(`outbox/${name}.results.jsonl`))) throw new Error(`the ${name} batch did not complete`);
  }

  for (const [work, { name, cpu }] of Object.entries(heaviest)) {
    const { MemorySize, Timeout } = resourcesOf(packaged.template, 'AWS::Lambda::Function').find(({ FunctionName }) =>
      FunctionName.endsWith(`-${name}`),
    );
    yield atMost(
      100,
      work,
      (cpu * MEGABYTES_A_CORE) / MemorySize / Timeout / 10,
      `% of ${Timeout} s`,
      `${ms(cpu)} of CPU`,
    );
  }
  const [[name, peak]] = Object.entries(lambdas)
    .map(([each, { pid }]) => [each, peakMegabytes(pid)])
    .sort((a, b) => b[1] - a[1]);
  yield atMost(512, 'the most memory', peak, 'MB', name);
  for (const lambda of Object.values(lambdas)) lambda.stop();
  await emulators.stop();
}
