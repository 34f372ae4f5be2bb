import { expect, test } from 'vitest';
import { seededRandom } from '../../lib/cases/random.js';
import { kmoves, ROOT, run } from '../support/processes.js';
import { jsonLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const SCIPY = `import json, sys
import numpy as np
from scipy.stats import hypergeom, sem, t
pairs = list(zip(*json.load(sys.stdin)))
n = len(pairs)
changes = np.array([np.mean(b) - np.mean(a) for a, b in pairs])
shuffled = sum(hypergeom.var(len(a + b), sum(a + b), len(b)) * (1 / len(a) + 1 / len(b)) ** 2 for a, b in pairs)
error = max(sem(changes), np.sqrt(shuffled) / n)
p = 2 * t.sf(abs(changes.mean()) / error, n - 1)
low, high = t.interval(0.95, n - 1, changes.mean(), error)
print(json.dumps([max(p, min(1, 2.0 ** (1 - np.count_nonzero(changes)))), max(-1, low), min(1, high)]))`;

test.each([3, 10, 200, 5000])(
  "compare gives scipy's paired t test, within its bounds, on %i ids with uneven samples",
  async (ids) => {
    const random = seededRandom(`scipy ${ids}`);
    const runs = [50, 55].map((chance) =>
      Array.from({ length: ids }, () =>
        Array.from({ length: random.between(2, 6) }, () => random.between(0, 99) < chance),
      ),
    );
    const [a, b] = runs.map((tasks) =>
      jsonLines(
        tasks.flatMap((rights, id) => rights.map((right) => ({ id, verdict: right ? 'accepted' : 'illegal' }))),
      ),
    );
    const theirs = await run(`${ROOT}.ci/tools/python/bin/python`, ['-c', SCIPY], { input: JSON.stringify(runs) });
    const { pValue, interval } = JSON.parse(
      (await kmoves(['compare', 'a', 'b', '--json'], { cwd: scratch({ a, b }) })).stdout,
    );
    expect([pValue, ...interval]).toEqual(JSON.parse(theirs.stdout).map((figure) => expect.closeTo(figure, 9)));
  },
);
