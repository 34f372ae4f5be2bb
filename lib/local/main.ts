import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readSettings } from '../deploy/settings.js';
import { invalid, KmovesError } from '../support/errors.js';
import { quote } from '../support/wording.js';
import { parseHosts } from './hosts.js';
import { goOffline } from './offline.js';
import { startStack } from './stack.js';

const { env } = process;

function numberSetting(name: string, fallback: number, expected: string, isValid: (value: number) => boolean): number {
  const value = env[name] ? Number(env[name]) : fallback;
  if (isValid(value)) return value;
  throw invalid(`${name} must be ${expected}, but is ${quote(env[name])}`);
}

/** The parent's id, and on Linux the grandparent's too: there a shell stands between npm and its script. */
function ancestors(): string {
  try {
    return `${process.ppid} ${/^PPid:.*/m.exec(readFileSync(`/proc/${process.ppid}/status`, 'utf8'))}`;
  } catch {
    return String(process.ppid);
  }
}

/** Resolves on Ctrl-C or a kill, and when npm is killed, which would leave the server holding its port. */
function askedToStop(): Promise<unknown> {
  const atStart = ancestors();
  return new Promise((stop) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
    if (process.env.npm_lifecycle_event === 'start') setInterval(() => ancestors() !== atStart && stop(undefined), 100);
  });
}

try {
  goOffline(env);
  const stopped = askedToStop();
  const folder = resolve(env.KMOVES_DATA || '.kmoves');
  const settings = readSettings(env);
  const stack = await startStack({
    folder,
    settings,
    port: numberSetting('PORT', 3000, 'a port number', (port) => Number.isInteger(port) && port >= 0 && port < 65_536),
    scheduleMs:
      1000 * numberSetting('KMOVES_SCHEDULE_SECONDS', 5, 'above 0, up to 86,400', (s) => s > 0 && s <= 86_400),
    hostNames: parseHosts(env.KMOVES_HOSTS),
    logLevel: env.KMOVES_LOG_LEVEL || 'WARN',
  });
  const key = settings.KMOVES_KEY_DIGESTS === '' ? '' : " -H 'Authorization: Bearer KEY'";
  console.log(`kmoves is listening on ${stack.url}, where a browser finds the playground. Try:

  curl -s ${stack.url}/v1/dictionary-order/solve${key} --data-binary '7 2 atcoder'

Files put in ${join(folder, 'inbox')} are evaluated into the outbox beside it. Ctrl-C stops.`);
  await Promise.race([stopped, stack.emulators.crashed]);
  await stack.stop();
  process.exit(0);
} catch (error) {
  const isExpected = error instanceof KmovesError || (error as NodeJS.ErrnoException).syscall !== undefined;
  console.error(isExpected ? `kmoves: ${(error as Error).message}` : error);
  process.exit(1);
}
