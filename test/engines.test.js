import { subset } from 'semver';
import { expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import lock from '../package-lock.json' with { type: 'json' };

test('every dependency runs on each Node that the package admits', () => {
  const needed = Object.entries(lock.packages).filter(([, { engines, optional }]) => engines?.node && !optional);
  expect(needed.length).toBeGreaterThan(100);
  expect(needed.filter(([, { engines }]) => !subset(manifest.engines.node, engines.node))).toEqual([]);
});
