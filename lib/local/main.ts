import { join, resolve } from 'node:path';
import { invalid, KmovesError } from '../core/errors.js';
import { quote } from '../core/wording.js';
import { readSettings } from '../deploy/settings.js';
import { goOffline } from './offline.js';
import { startStack } from './stack.js';
import { askedToStop } from './stop-request.js';

const { env } = process;

function numberSetting(name: string, fallback: number, expected: string, isValid: (value: number) => boolean): number {
  const value = env[name] ? Number(env[name]) : fallback;
  if (isValid(value)) return value;
  throw invalid(`${name} must be ${expected}, but is ${quote(env[name])}`);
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
