import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { answerTo } from '../../lib/answers/solution.js';
import { generateCase } from '../../lib/cases/generate.js';
import { PROBLEMS } from '../../lib/problems/registry.js';

// If an answer changes, raise the problem's version and add its digest here. Never edit an old one:
// cached answers of that version may still be served.
const DIGESTS = {
  'dictionary-order': { 1: '53177c3efa18ba1fd411c0c8e1922028' },
  'matchstick-number': { 1: '6274e59fc8a8a28d5eab49bb7fd2451f' },
};

test.each(PROBLEMS)('the answers of $name are those pinned to its version', (problem) => {
  const hash = createHash('sha256');
  for (const rule of problem.rules) {
    for (let index = 0; index < 3000; index++) {
      hash.update(JSON.stringify(answerTo(generateCase(problem, rule, index, { seed: 'pin', n: 1 + (index % 97) }))));
    }
  }
  expect(hash.digest('hex').slice(0, 32)).toBe(DIGESTS[problem.name]?.[problem.version]);
});
