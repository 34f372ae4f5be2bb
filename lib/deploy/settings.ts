import { parseOptions } from '../batch/options.js';
import { digestKeys } from '../http/keys.js';
import { attempt, invalid, KmovesError } from '../support/errors.js';
import { grouped, quote } from '../support/wording.js';

/** Lambda allows 4 KB of environment, and a function has a few other variables. */
const MAX_DIGESTS_LENGTH = 3800;

/** The variables that serverless.yml reads, checked. The keys themselves are not among them. */
export type Settings = ReturnType<typeof readSettings>;

/** A variable that is empty or left out has its default. */
export function readSettings(env: NodeJS.ProcessEnv, minKeyLength = 1) {
  function wholeNumber(name: string, fallback: string, least: number, most: number): string {
    const value = env[name] || fallback;
    if (/^[1-9]\d*$/.test(value) && Number(value) >= least && Number(value) <= most) return value;
    throw invalid(`${name} must be a whole number from ${least} to ${grouped(most)}, but is ${quote(value)}`);
  }

  const digests = digestKeys(env.KMOVES_API_KEYS ?? '', minKeyLength);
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
  return {
    KMOVES_KEY_DIGESTS: digests,
    KMOVES_PUBLIC: isPublic,
    KMOVES_ORIGINS: [...new Set(env.KMOVES_ORIGINS?.match(/[^\s,]+/g)?.map(asOrigin))].join(','),
    KMOVES_INBOX_OPTIONS: inboxOptions,
    KMOVES_MEMORY_MB: wholeNumber('KMOVES_MEMORY_MB', '512', 512, 10_240),
    KMOVES_SCHEDULE_MINUTES: wholeNumber('KMOVES_SCHEDULE_MINUTES', '5', 1, 9999),
  };
}

/** As a browser writes it in `Origin`, which is compared exactly. */
function asOrigin(entry: string): string {
  if (/^https?:\/\/[^/*@?#]+\/?$/i.test(entry) && URL.canParse(entry)) return new URL(entry).origin;
  throw invalid(
    `KMOVES_ORIGINS must be origins such as https://example.com or http://localhost:5173, with no path or *, but has ${quote(entry)}`,
  );
}
