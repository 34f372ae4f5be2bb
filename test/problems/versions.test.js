import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { generateCase } from '../../lib/core/generate.js';
import { findProblem } from '../../lib/core/registry.js';
import { answerTo } from '../../lib/core/solution.js';

// If an answer changes, raise the problem's version and add its digest here. Never edit an old one:
// cached answers of that version may still be served.
const DIGESTS = {
  'dictionary-order': { 1: '53177c3efa18ba1fd411c0c8e1922028' },
  'matchstick-number': { 1: '6274e59fc8a8a28d5eab49bb7fd2451f' },
};

test.each(Object.keys(DIGESTS))("%s's answers are those pinned to its version", (name) => {
  const problem = findProblem(name);
  const hash = createHash('sha256');
  for (const rule of problem.rules) {
    for (let index = 0; index < 3000; index++) {
      hash.update(JSON.stringify(answerTo(generateCase(problem, rule, index, { seed: 'pin', n: 1 + (index % 97) }))));
    }
  }
  expect(hash.digest('hex').slice(0, 32)).toBe(DIGESTS[name][problem.version]);
});
