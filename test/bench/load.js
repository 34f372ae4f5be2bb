import { fork } from 'node:child_process';
import { once } from 'node:events';
import { contestMethod } from '../problems/dictionary-order/twins.js';
import { contestTable } from '../problems/matchstick-number/twins.js';
import { ROOT, until } from '../support/processes.js';
import { scratch } from '../support/scratch.js';
import { overConnections } from './http.js';
import { atLeast, atMost, elapsed, exact, median, ms } from './measure.js';
import { distinctRows } from './rows.js';

const HALF_MS = 15_000;
const BAD_BODIES = ['', '3 1 ab', '{"k":', '{"s":"a","k":-1}', '1 1 é'];

/** Cases with their answers by the slow twins; every fourth request is bad. */
function requests() {
  const rows = distinctRows(3000, 'load').filter(({ rule }) => rule !== 'statement');
  return rows.map(({ problem, ...fields }, i) => {
    const path = `/v1/${problem}/solve`;
    if (i % 4 === 3) return { path, body: BAD_BODIES[i % BAD_BODIES.length], status: 400 };
    const answer = fields.s ? contestMethod(fields.s, fields.k) : contestTable(fields.digits, fields.k, fields.rule);
    return { path, body: JSON.stringify(fields), status: 200, answer };
  });
}

/** 64 connections for 30 s, with DynamoDB in the given state for the second half. */
async function halfWith(state, mix) {
  const server = fork(`${ROOT}build/bench/load-server.js`, [scratch()], { execArgv: [] });
  const [{ url }] = await once(server, 'message');
  const start = performance.now();
  const now = () => performance.now() - start;
  const memory = [];
  server.on('message', ({ megabytes }) => memory.push({ at: now(), megabytes }));
  setTimeout(() => server.send(state), HALF_MS);

  const latencies = [[], []];
  let [sent, faults] = [0, 0];
  await overConnections(url, 64, async (post) => {
    for (let at = now(); at < 2 * HALF_MS; at = now()) {
      const { path, body, status, answer } = mix[sent++ % mix.length];
      const reply = await post(path, body);
      if (reply.status !== status || reply.json.answer !== answer) faults++;
      if (status === 200) latencies[Math.floor(at / HALF_MS)].push(now() - at);
    }
  });
  const peak = (from, to) =>
    Math.max(...memory.filter(({ at }) => at > from && at <= to).map(({ megabytes }) => megabytes));
  return { server, url, sent, faults, latencies, peaks: [peak(0, HALF_MS), peak(HALF_MS, 2 * HALF_MS)] };
}

export async function* load() {
  const mix = requests();
  const stopped = await halfWith('stopped', mix);
  stopped.server.disconnect();
  const [before, after] = stopped.peaks;
  yield exact(
    atMost(
      0,
      '64 connections, DynamoDB stopped halfway: 5xx and wrong answers',
      stopped.faults,
      '',
      `of ${stopped.sent} requests`,
    ),
  );
  yield atMost(
    1.25,
    'peak memory, second half',
    after / before,
    '× the first',
    `${Math.round(before)} MB, then ${Math.round(after)} MB`,
  );

  const { server, url, sent, faults, latencies } = await halfWith('hanging', mix);
  const [healthy, hanging] = latencies.map(median);
  yield exact(atMost(0, 'the same with DynamoDB hanging: 5xx and wrong answers', faults, '', `of ${sent} requests`));
  yield atMost(
    1,
    'median latency while it hangs',
    hanging / healthy,
    '× healthy',
    `${ms(hanging)}, against ${ms(healthy)}`,
  );
  yield atMost(
    1000,
    'the slowest answer while it hangs',
    latencies[1].reduce((a, b) => Math.max(a, b)),
    'ms',
  );

  server.send('healthy');
  let hits = 0;
  const wait = await elapsed(() =>
    overConnections(url, 1, async (post) => {
      const isHit = async () => (await post(mix[0].path, mix[0].body)).json.cache === 'hit';
      await until(isHit, 10_000).catch(() => {});
      for (let i = 0; i < 10; i++) hits += Number(await isHit());
    }),
  );
  server.disconnect();
  yield exact(atLeast(10, 'hits once it is back', hits, 'of 10', `within ${ms(wait)}`));
}
