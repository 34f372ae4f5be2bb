// `npm run bench [-- PART…]` prints a Markdown table, and exits 1 if a target is missed by more than noise.

import { cpus } from 'node:os';
import { goOffline } from '../../lib/local/offline.js';
import { removeScratch } from '../support/scratch.js';
import { batches } from './batches.js';
import { grading, millions } from './grading.js';
import { limits } from './limits.js';
import { load } from './load.js';
import { processes } from './processes.js';
import { solvers } from './solvers.js';
import { steps } from './steps.js';

const PARTS = { grading, millions, solvers, processes, batches, steps, limits, load };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!names.every((name) => name in PARTS)) throw new Error(`the parts are ${Object.keys(PARTS).join(', ')}`);

goOffline(process.env);
process.env.AWS_ENDPOINT_URL = 'http://127.0.0.1:9';
delete process.env.NODE_EXTRA_CA_CERTS; // Reading it slows every start alike, which would flatter the ratios.
process.on('exit', removeScratch);

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}\n`);
console.log('| work | measured | target | holds | detail |\n|---|---|---|---|---|');
let hasFailed = false;
for (const name of names) {
  for await (const row of PARTS[name]()) {
    console.log(`| ${row.work} | ${row.measured} | ${row.target ?? ''} | ${standingOf(row)} | ${row.detail} |`);
    if (row.fails) hasFailed = true;
  }
}
process.exit(hasFailed ? 1 : 0);

function standingOf({ target, holds, fails }) {
  if (target === undefined) return '';
  if (holds) return 'yes';
  return fails ? '**no**' : '**no**, within noise';
}
