import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import { gzipLine } from '../../lib/http/plain-answer.js';
import { startEmulators } from '../../lib/local/emulators.js';
import { endpointEnvironment } from '../../lib/local/offline.js';
import { readService } from '../../lib/local/service.js';
import { httpEvent } from '../support/events.js';
import { CLI, ROOT } from '../support/processes.js';
import { scratch } from '../support/scratch.js';
import { atMost, medians, ms, runNode } from './measure.js';

const ONES = 500_000_000;

function zlibAlone(strategy) {
  const piece = Buffer.alloc(1_000_000, '1');
  const gzip = createGzip({ level: 1, strategy });
  return Promise.all([buffer(gzip), pipeline(new Array(ONES / piece.length).fill(piece), gzip)]);
}

/** Arguments for a Node that loads a handler, and exits at its first reply. */
function invocation(file, event) {
  const exit = '(reply) => process.exit(reply.statusCode === 200 ? 0 : 1)';
  return ['-e', `require(${JSON.stringify(ROOT + file)}).handler(${JSON.stringify(event)}, {}).then(${exit})`];
}

export async function* processes() {
  const emulators = await startEmulators(readService(), scratch());
  const env = {
    ...endpointEnvironment(emulators.endpoints),
    CACHE_TABLE: 'CacheTable',
    POWERTOOLS_METRICS_NAMESPACE: 'kmoves',
  };
  const bundle = 'build/functions/matchstick-number.cjs';
  const solve = (body, headers) => httpEvent('POST', '/v1/matchstick-number/solve', body, { headers });

  const ours = () => gzipLine([{ text: '1', repeat: ONES }]);
  const [gzip, ...bare] = await medians(
    [ours, () => zlibAlone(constants.Z_RLE), () => zlibAlone(constants.Z_DEFAULT_STRATEGY)],
    5,
  );
  yield atMost(2, 'k = 1,000,000,000 as gzip', gzip / Math.min(...bare), "× zlib's fastest", ms(gzip));
  const hugeReply = invocation(bundle, solve('1 1000000000 1', { accept: 'text/plain', 'accept-encoding': 'gzip' }));
  yield atMost(150, 'the function that sends it', await runNode(hugeReply, { env }), 'MB');

  const folder = scratch({ huge: '1 1000000000\n1\n', sample: '7 2\natcoder\n' });
  const [huge, answer, sample] = ['huge', 'answer', 'sample'].map((name) => join(folder, name));
  yield atMost(
    150,
    '`kmoves solve`, printing it',
    await runNode([CLI, 'solve', 'matchstick-number', huge], { output: answer }),
    'MB',
  );
  yield atMost(
    150,
    '`kmoves check`, reading it',
    await runNode([CLI, 'check', 'matchstick-number', huge, answer]),
    'MB',
  );

  const node = (args) => () => {
    if (spawnSync(process.execPath, args, { env: { ...process.env, ...env } }).status !== 0)
      throw new Error(`${args} failed`);
  };
  const [command, empty] = await medians([node([CLI, 'solve', 'dictionary-order', sample]), node(['-e', '0'])], 41);
  yield atMost(2, '`kmoves solve` on a sample, as a process', command / empty, '× `node -e 0`', ms(command));

  // A new case each time, so that the function both reads and writes the cache.
  let k = 0;
  const miss = () => node(invocation(bundle, solve(`1 ${k++} 1`)))();
  const [cold, minimal] = await medians([miss, node(invocation('build/bench/bare-handler.cjs', {}))], 41);
  yield atMost(
    1.3,
    "a problem's bundle, from start to first reply",
    cold / minimal,
    '× a bare handler',
    `${ms(cold)}, on a cache miss`,
  );
  await emulators.stop();
}
