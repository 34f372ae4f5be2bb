import { expect, test } from 'vitest';
import { seededRandom } from '../../lib/cases/random.js';
import { kmoves, ROOT, run } from '../support/processes.js';
import { jsonLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const SCIPY = `import json, sys
from scipy.stats import ttest_rel
a, b = json.load(sys.stdin)
result = ttest_rel(b, a)
low, high = result.confidence_interval()
changed = sum(x != y for x, y in zip(a, b))
print(json.dumps([max(result.pvalue, min(1, 2 ** (1 - changed))), max(-1, low), min(1, high)]))`;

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
    const shares = runs.map((tasks) => tasks.map((rights) => rights.filter(Boolean).length / rights.length));
    const theirs = await run(`${ROOT}.ci/tools/python/bin/python`, ['-c', SCIPY], { input: JSON.stringify(shares) });
    const { pValue, interval } = JSON.parse(
      (await kmoves(['compare', 'a', 'b', '--json'], { cwd: scratch({ a, b }) })).stdout,
    );
    expect([pValue, ...interval]).toEqual(JSON.parse(theirs.stdout).map((figure) => expect.closeTo(figure, 9)));
  },
);
