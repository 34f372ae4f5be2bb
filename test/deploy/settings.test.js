import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { planSettings } from '../../lib/deploy/plan.js';
import { readSettings } from '../../lib/deploy/settings.js';
import { findTarget } from '../../lib/deploy/target.js';
import { ownerOf } from '../../lib/http/keys.js';
import { scratch } from '../support/scratch.js';

test('an owner may have several keys, and a key may hold a colon', () => {
  const { KMOVES_KEY_DIGESTS: digests } = readSettings({ KMOVES_API_KEYS: ' a:one , a:two:2,b:three,\n' });
  for (const [key, owner] of Object.entries({ one: 'a', 'two:2': 'a', three: 'b', two: undefined }))
    expect(ownerOf(`bearer ${key}`, digests), key).toBe(owner);
});

test('with no keys, nobody is let in', () => {
  expect(ownerOf('Bearer anything', readSettings({}).KMOVES_KEY_DIGESTS)).toBeUndefined();
});

test.each([
  [{ KMOVES_API_KEYS: 'a:one,hunter2' }, 'entry 2 of KMOVES_API_KEYS must be owner:key'],
  [{ KMOVES_API_KEYS: '../a:hunter2' }, 'must be owner:key'],
  [{ KMOVES_API_KEYS: 'a:' }, 'needs a key'],
  [{ KMOVES_API_KEYS: 'a:hunter2,b:hunter2' }, "repeats another owner's key"],
  [{ KMOVES_API_KEYS: Array.from({ length: 60 }, (_, i) => `a:hunter2-${i}`).join() }, 'too many keys'],
  [{ KMOVES_PUBLIC: 'no' }, 'must be true or false'],
  [{ KMOVES_INBOX_OPTIONS: 'extrct=true' }, 'unknown query parameter "extrct"'],
  [{ KMOVES_SCHEDULE_MINUTES: '0.5' }, 'a whole number'],
  [{ KMOVES_MEMORY_MB: '128' }, 'from 512 to 10,240'],
  ...['*', 'null', 'localhost:5173', 'https://*.example.com', 'https://example.com/app'].map((origin) => [
    { KMOVES_ORIGINS: origin },
    'KMOVES_ORIGINS must be origins such as',
  ]),
])('bad setting %# is refused without quoting a key', (env, cause) => {
  expect(() => readSettings(env)).toThrow(cause);
  expect(() => readSettings(env)).not.toThrow('hunter2');
});

test('origins are kept as a browser writes them', () => {
  const KMOVES_ORIGINS = 'HTTPS://Example.com:443/, http://localhost:5173 https://example.com';
  expect(readSettings({ KMOVES_ORIGINS }).KMOVES_ORIGINS).toBe('https://example.com,http://localhost:5173');
});

test('a deployed key has at least 20 characters', () => {
  expect(() => readSettings({ KMOVES_API_KEYS: `a:${'x'.repeat(20)},b:${'y'.repeat(19)}` }, 20)).toThrow(
    'entry 2 of KMOVES_API_KEYS needs a key of at least 20 characters',
  );
});

describe('on a stack that has settings', () => {
  const FIRST = {
    KMOVES_API_KEYS: 'red:one,red:two,blue:three',
    KMOVES_PUBLIC: 'true',
    KMOVES_ORIGINS: 'https://example.com',
    KMOVES_INBOX_OPTIONS: 'rule=segments&extract',
    KMOVES_MEMORY_MB: '1769',
    KMOVES_SCHEDULE_MINUTES: '1',
  };
  const deployed = readSettings(FIRST);

  test.each(Object.keys(FIRST))('an empty %s goes back to its default, and the others are kept', (name) => {
    const { settings, lines } = planSettings({ [name]: '' }, deployed);
    expect(settings).toEqual(readSettings({ ...FIRST, [name]: '' }));
    expect(lines.filter((line) => line.endsWith('from the default'))).toEqual([expect.stringContaining(name)]);
    expect(lines.filter((line) => line.endsWith('from the stack'))).toHaveLength(5);
  });

  test('new keys replace the old, and each owner who loses any is named', () => {
    const { settings, lines } = planSettings({ KMOVES_API_KEYS: 'red:two', KMOVES_PUBLIC: 'false' }, deployed);
    expect(settings).toEqual(readSettings({ ...FIRST, KMOVES_API_KEYS: 'red:two', KMOVES_PUBLIC: 'false' }));
    expect(lines[0]).toMatch(/^ +KMOVES_API_KEYS +red:…, from the environment$/);
    expect(lines.slice(6)).toEqual(['The owner red loses an old key.', 'The owner blue loses all their keys.']);
    expect(planSettings(FIRST, deployed).lines).toHaveLength(6);
  });

  test('keys for a public stack need KMOVES_PUBLIC', () => {
    expect(() => planSettings({ KMOVES_API_KEYS: 'red:one' }, deployed)).toThrow('Which is meant?');
  });
});

describe('the region', () => {
  const find = (command, flags, env) => {
    const folder = scratch({ config: '[default]\nregion = ca-central-1\n[profile work]\nregion = ap-south-1\n' });
    return findTarget(command, flags, { ...env, AWS_CONFIG_FILE: join(folder, 'config') });
  };

  test.each([
    [['-r', 'eu-north-1'], { AWS_REGION: 'sa-east-1' }, 'eu-north-1'],
    [['--region=eu-north-1', '--force'], {}, 'eu-north-1'],
    [[], { AWS_REGION: 'sa-east-1', AWS_PROFILE: 'work' }, 'sa-east-1'],
    [[], { AWS_PROFILE: 'work' }, 'ap-south-1'],
    [[], { AWS_DEFAULT_PROFILE: 'work' }, 'ap-south-1'],
    [['-s=prod'], { AWS_PROD_PROFILE: 'work', AWS_PROFILE: 'default' }, 'ap-south-1'],
    [['--aws-profile', 'work'], {}, 'ap-south-1'],
    [[], {}, 'ca-central-1'],
  ])('with the flags %j and the variables %j is %s', async (flags, env, region) => {
    expect((await find('deploy', flags, env)).region).toBe(region);
  });

  test('is not needed for a package', async () => {
    expect(await find('package', [], { AWS_PROFILE: 'none' })).toMatchObject({ stage: 'dev', region: 'us-east-1' });
  });

  test.each([
    [[], { AWS_PROFILE: 'none' }, 'no region'],
    [[], { npm_config_stage: 'prod' }, 'npm run deploy -- --stage'],
    [['-p', 'folder'], {}, 'takes no --package'],
  ])('is not found for a deploy with the flags %j and the variables %j', async (flags, env, cause) => {
    await expect(find('deploy', flags, env)).rejects.toThrow(cause);
  });
});
