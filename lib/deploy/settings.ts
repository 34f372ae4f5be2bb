import { parseOptions } from '../batch/options.js';
import { digestKeys } from '../http/keys.js';
import { attempt, invalid, KmovesError } from '../support/errors.js';
import { quote } from '../support/wording.js';

/** Lambda allows 4 KB of environment, and a function has a few other variables. */
const MAX_DIGESTS_LENGTH = 3800;

/** The variables that serverless.yml reads, checked. The keys themselves are not among them. */
export type Settings = Readonly<Record<'KMOVES_KEY_DIGESTS' | 'KMOVES_PUBLIC' | 'KMOVES_INBOX_OPTIONS', string>>;

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const digests = digestKeys(env.KMOVES_API_KEYS ?? '');
  if (digests.length > MAX_DIGESTS_LENGTH) {
    throw invalid("KMOVES_API_KEYS has too many keys for Lambda's 4 KB of environment; about 50 fit");
  }
  const isPublic = env.KMOVES_PUBLIC || 'false';
  if (isPublic !== 'true' && isPublic !== 'false') {
    throw invalid(`KMOVES_PUBLIC must be true or false, but is ${quote(isPublic)}`);
  }
  const inboxOptions = new URLSearchParams(env.KMOVES_INBOX_OPTIONS).toString();
  const parsed = attempt(() => parseOptions(inboxOptions));
  if (parsed instanceof KmovesError) throw invalid(`KMOVES_INBOX_OPTIONS: ${parsed.message}`);
  return { KMOVES_KEY_DIGESTS: digests, KMOVES_PUBLIC: isPublic, KMOVES_INBOX_OPTIONS: inboxOptions };
}

/** The rate expression for `KMOVES_SCHEDULE_MINUTES`. EventBridge refuses "1 minutes". */
export function scheduleRate(env: NodeJS.ProcessEnv): string {
  const minutes = env.KMOVES_SCHEDULE_MINUTES || '5';
  if (/^[1-9]\d{0,3}$/.test(minutes)) return `rate(${minutes} ${minutes === '1' ? 'minute' : 'minutes'})`;
  throw invalid(`KMOVES_SCHEDULE_MINUTES must be a whole number from 1 to 9,999, but is ${quote(minutes)}`);
}

export function memoryMegabytes(env: NodeJS.ProcessEnv): string {
  const megabytes = env.KMOVES_MEMORY_MB || '512';
  if (/^[1-9]\d*$/.test(megabytes) && Number(megabytes) >= 512 && Number(megabytes) <= 10_240) return megabytes;
  throw invalid(`KMOVES_MEMORY_MB must be a whole number from 512 to 10,240, but is ${quote(megabytes)}`);
}
