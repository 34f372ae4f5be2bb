import { ownersIn } from '../http/keys.js';
import { invalid } from '../support/errors.js';
import { readSettings, type Settings } from './settings.js';

/** The settings to deploy, and lines that say where each came from. One that `env` leaves out keeps its deployed value. */
export function planSettings(env: NodeJS.ProcessEnv, deployed?: Settings): { settings: Settings; lines: string[] } {
  if (deployed?.KMOVES_PUBLIC === 'true' && env.KMOVES_API_KEYS && env.KMOVES_PUBLIC === undefined) {
    throw invalid(
      "the stack is public, and KMOVES_API_KEYS is set. Which is meant? KMOVES_PUBLIC=true keeps the problems' routes open, and KMOVES_PUBLIC=false makes them need a key",
    );
  }
  const settings = readSettings({ ...deployed, ...env });
  if (deployed && env.KMOVES_API_KEYS === undefined) settings.KMOVES_KEY_DIGESTS = deployed.KMOVES_KEY_DIGESTS;

  const { KMOVES_KEY_DIGESTS: digests, ...others } = settings;
  const owners = ownersIn(digests);
  const lines = Object.entries({ KMOVES_API_KEYS: owners.map((owner) => `${owner}:…`).join(','), ...others }).map(
    ([name, value]) => {
      const unlessGiven = deployed && env[name] === undefined ? 'the stack' : 'the default';
      return `  ${name.padEnd(24)} ${value || '(none)'}, from ${env[name] ? 'the environment' : unlessGiven}`;
    },
  );
  const lost = (deployed?.KMOVES_KEY_DIGESTS.split(',') ?? []).filter((entry) => !digests.split(',').includes(entry));
  for (const owner of new Set(ownersIn(lost.join(',')))) {
    lines.push(`The owner ${owner} loses ${owners.includes(owner) ? 'an old key' : 'all their keys'}.`);
  }
  return { settings, lines };
}
