import { createHash, timingSafeEqual } from 'node:crypto';
import { invalid } from '../support/errors.js';

const OWNER = /^[A-Za-z0-9][\w.@-]{0,63}$/;

function digestOf(key: string): Buffer {
  return createHash('sha256').update(key).digest();
}

function entriesOf(setting: string): string[] {
  return setting
    .split(',')
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '');
}

/** Turns `owner:key,owner:key` into the same list with each key's SHA-256. No message quotes a key. */
export function digestKeys(keys: string, minLength: number): string {
  const owners = new Map<string, string>();
  entriesOf(keys).forEach((entry, index) => {
    const [, owner = '', key = ''] = /^(.*?)\s*:\s*(.*)$/s.exec(entry) ?? [];
    const which = `entry ${index + 1} of KMOVES_API_KEYS`;
    if (!OWNER.test(owner))
      throw invalid(`${which} must be owner:key, where owner is up to 64 letters, digits or . _ @ -`);
    if (!/^[!-~]+$/.test(key)) throw invalid(`${which} needs a key of ASCII characters, without spaces`);
    if (key.length < minLength)
      throw invalid(`${which} needs a key of at least ${minLength} characters; make it random`);
    const digest = digestOf(key).toString('hex');
    if ((owners.get(digest) ?? owner) !== owner) throw invalid(`${which} repeats another owner's key`);
    owners.set(digest, owner);
  });
  return [...owners].map(([digest, owner]) => `${owner}:${digest}`).join(',');
}

/** The owner of each key, in order. */
export function ownersIn(digests: string): string[] {
  return entriesOf(digests).map((entry) => entry.split(':')[0]);
}

/** The owner of the key in an Authorization header. With no digests, nobody is let in. */
export function ownerOf(authorization: string | undefined, digests: string): string | undefined {
  const key = /^Bearer +(\S+) *$/i.exec(authorization ?? '')?.[1];
  if (key === undefined) return undefined;
  const given = digestOf(key);
  const isGiven = (digest = ''): boolean =>
    digest.length === 2 * given.length && timingSafeEqual(Buffer.from(digest, 'hex'), given);
  const entries = entriesOf(digests).map((entry) => entry.split(':'));
  return entries.find(([, digest]) => isGiven(digest))?.[0];
}
