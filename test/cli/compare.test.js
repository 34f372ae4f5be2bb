import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../lib/cases/random.js';
import { differenceInterval, mcNemar, pairedT, varianceIfShuffled } from '../../lib/cli/compare/statistics.js';
import { tasks } from '../../lib/index.js';
import { kmoves } from '../support/processes.js';
import { evaluate, jsonLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const ONE = { digits: '1', k: 3 };
const OUTCOMES = {
  '+': { verdict: 'accepted' },
  '-': { verdict: 'illegal' },
  '?': { verdict: 'malformed', requestFailed: true },
  // As it was written before there was a flag.
  '!': { verdict: 'malformed', reason: 'no answer: the request failed: expired' },
};
const results = (marks, answer = '71') =>
  jsonLines([...marks].map((mark, id) => ({ id, line: id + 1, answer, ...OUTCOMES[mark] })));
const compare = (a, b, ...flags) => kmoves(['compare', 'a', 'b', ...flags], { cwd: scratch({ a, b }) });
const figures = async (a, b) => JSON.parse((await compare(a, b, '--json')).stdout);

// Fagerland, Lydersen and Laake (2014) analyse the first table, and Newcombe (1998) the others.
test.each([
  [[1, 7, 1, 12], [-0.507, -0.026], 0.07],
  [[36, 2, 12, 0], [0.0569, 0.3404], 0.013],
  [[20, 2, 12, 16], [0.0562, 0.3292], 0.013],
])('the table %j has its published interval', ([bothRight, lost, gained, bothWrong], interval, pValue) => {
  const pairs = { bothRight, lost, gained, bothWrong };
  expect({ interval: differenceInterval(pairs), pValue: mcNemar(pairs) }).toEqual({
    interval: interval.map((end) => expect.closeTo(end, 3)),
    pValue: expect.closeTo(pValue, 3),
  });
});

test('pairs by id, and says what it left out', async () => {
  expect(await figures(results('++--+'), results('+-++'))).toMatchObject({
    paired: 4,
    unpaired: 1,
    gained: 2,
    lost: 1,
    difference: 0.25,
    pValue: 1,
    lostIds: ['1'],
  });
  expect((await compare(results('++--+'), results('+-++'))).stdout).toContain('1 row with no partner');
});

test('says in words whether it is more than chance', async () => {
  expect((await compare(results('++++++++'), results('-------+'))).stdout).toMatch(
    /p = 0.0156\nB is worse .*\nFrom right to wrong:\n {2}0\n/,
  );
  expect((await compare(results('+-'), results('+-'))).stdout).toMatch(/p = 1\nThe difference is no more than chance/);
});

test('an id with another case in each file is unpaired', async () => {
  expect(await figures(results('++'), results('++', '77'))).toMatchObject({
    paired: 0,
    unpaired: 4,
    scores: null,
    conclusion: 'none',
  });
});

test.each([
  [
    { digits: '1', k: 5000 },
    { digits: '888', k: 9000 },
  ],
  [
    { s: 'ba', k: 2 },
    { s: 'ba', k: 3 },
  ],
])('%j is not paired with %j', async (...cases) => {
  const [a, b] = await Promise.all(cases.map((each) => evaluate(jsonLines([{ ...each, id: 1, output: '' }]))));
  expect(await figures(a.text, b.text)).toMatchObject({ paired: 0, unpaired: 2 });
});

test("takes the first release's lines, which have no n or k, for the same cases", async () => {
  const { text, lines } = await evaluate(jsonLines([{ ...ONE, id: 1, output: '71' }]));
  expect(await figures(jsonLines([{ ...lines[0], n: undefined, k: undefined }]), text)).toMatchObject({ paired: 1 });
});

test('reads a result line that is longer than a row may be', async () => {
  const [{ id }] = tasks('dictionary-order', { n: 1_000_000, count: 1 });
  const { text } = await evaluate(jsonLines([{ id, output: 'a'.repeat(3_500_000) }]), { extract: true });
  expect(text.length).toBeGreaterThan(4_000_000);
  expect(await compare(text, text)).toMatchObject({ code: 0, stderr: '' });
});

test('a row that could not be graded is wrong if it has a partner, and is left out if it has no id', async () => {
  const errors = jsonLines([0, null].map((id) => ({ id, line: 1, error: { code: 'invalid_input' } })));
  expect((await compare(results('++'), errors + results('?+'))).stdout).toMatch(
    /^Left out: 1 row with no partner.*0 rows in A and 2 in B could not be graded.*only if it has a partner.*B: 50.0% \(1 of 2 paired tasks\)/s,
  );
});

test('does not take an outage for a regression, in its text or its JSON', async () => {
  const files = [results('+++++++++++++++-?'), results('???!!!!++++++++++')];
  expect(await compare(...files, '--fail-if-worse')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /^Left out: 1 failed request in A, and 7 in B.*8 of 9.*\+11.1 points.*no more than chance/s,
    ),
  });
  expect(await figures(...files)).toEqual({
    conclusion: 'unclear',
    paired: 9,
    scores: { a: 8 / 9, b: 1 },
    difference: 1 / 9,
    interval: expect.any(Array),
    pValue: 1,
    gained: 1,
    lost: 0,
    lostIds: [],
    unpaired: 0,
    failedRequests: { a: 1, b: 7 },
    errors: { a: 0, b: 0 },
  });
});

test('a reply supersedes a failed request with its id, in either order and either file', async () => {
  const [failures, retries] = [results('??'), results('+-+')];
  expect(await figures(failures + retries + failures, retries + failures)).toMatchObject({
    paired: 3,
    scores: { a: 2 / 3, b: 2 / 3 },
    unpaired: 0,
    failedRequests: { a: 0, b: 0 },
  });
});

test.each([
  { b: '-------?', flags: [], code: 0, says: 'B is worse' },
  { b: '-------?', flags: ['--fail-if-worse'], code: 1, says: 'B is worse' },
  { b: '????????', flags: ['--fail-if-worse'], code: 1, says: 'Fewer than half' },
  { b: '?????+++', flags: ['--fail-if-worse'], code: 1, says: 'Fewer than half' },
  { b: '+++', flags: ['--fail-if-worse'], code: 1, says: 'Fewer than half' },
  { b: '????++++', flags: ['--fail-if-worse'], code: 0, says: 'no more than chance' },
])('exits $code on $b with $flags', async ({ b, flags, code, says }) => {
  expect(await compare(results('++++++++'), results(b), ...flags)).toMatchObject({
    code,
    stdout: expect.stringContaining(says),
  });
});

test.each([
  [jsonLines(['m', 'n'].map((group) => ({ id: 0, group, ...OUTCOMES['+'] }))), 'b, line 2: the id "0" repeats'],
  [jsonLines([{ ...ONE, id: 0, output: '71' }]), 'no result line'],
  [results('+').replace('0', '"other"'), 'share no id'],
])('bad file %# is refused', async (file, cause) => {
  expect(await compare(results('+'), file)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('an n and a k that another tool saved as text name the same case', async () => {
  const line = (n, k) => jsonLines([{ id: 1, verdict: 'accepted', answer: '71', n, k }]);
  expect(await figures(line(1, 3), line('1', '3'))).toMatchObject({ paired: 1 });
});

describe('with repeated samples', () => {
  const samples = (rounds, group) =>
    rounds.map((marks) => results(marks).replaceAll('"line"', `"group":"${group}","line"`)).join('');
  const [a, b] = [samples(['++--+', '+---+', '++--+', '+-+-?'], 'old'), samples(['+++-+', '+++--', '-++++'], 'new')];

  test("each id counts once, with its share, and the figures are scipy's ttest_rel", async () => {
    expect(await figures(a, b)).toMatchObject({
      paired: 5,
      scores: { a: 0.55, b: expect.closeTo(11 / 15, 12) },
      gained: 3,
      lost: 2,
      lostIds: ['0', '4'],
      pValue: expect.closeTo(0.4536282638, 9),
      interval: [expect.closeTo(-0.4305617777, 9), expect.closeTo(0.7972284443, 9)],
      failedRequests: { a: 0, b: 0 },
    });
    expect((await compare(a, b)).stdout).toMatch(
      /^A: 55.0% \(the mean of 5 paired tasks\).*paired t test.*less often/s,
    );
  });

  test('lines that are written again change nothing', async () => {
    const [before, after] = [results('++++++--++'), results('--++----++')];
    const once = await compare(before, after);
    expect(once.stdout).toContain('exact McNemar p = 0.125');
    expect(await compare(before + results('+'), after + after)).toEqual(once);
  });

  test('two ids that each lose one of 16 samples are no proof', async () => {
    const { pValue, conclusion, interval } = await figures(
      results('++').repeat(16),
      results('++').repeat(15) + results('--'),
    );
    expect({ pValue, conclusion }).toEqual({ pValue: 0.5, conclusion: 'unclear' });
    // The shuffled variance of each task is 1/16², and the t quantile for two tasks is 12.706.
    expect(interval).toEqual([-1, 1].map((sign) => expect.closeTo((-1 + (sign * 12.706) / Math.SQRT2) / 16, 4)));
  });

  test('one model at 99%, with 16 samples in A and one in B, seldom differs from itself', () => {
    const random = seededRandom('false alarms');
    const rightOf = (samples) => Array.from({ length: samples }).filter(() => random.between(0, 99) > 0).length;
    const trials = Array.from({ length: 400 }, () => {
      const pairs = Array.from({ length: 100 }, () => [rightOf(16), rightOf(1)]);
      const shuffled = pairs.reduce((sum, [a, b]) => sum + varianceIfShuffled(a + b, 16, 1), 0);
      const changes = pairs.map(([a, b]) => b - a / 16);
      return pairedT(changes, shuffled).pValue;
    });
    expect(trials.filter((p) => p < 0.05).length / trials.length).toBeLessThan(0.05);
  });

  test('twenty tasks that each miss one of 16 samples in A, and not their one sample in B, are no proof', async () => {
    const [before, after] = [results('+'.repeat(20)).repeat(15) + results('-'.repeat(20)), results('+'.repeat(20))];
    expect(await figures(before, after)).toMatchObject({ gained: 20, conclusion: 'unclear' });
  });

  test('says that too few tasks changed, where only the least p stands in the way', async () => {
    const [before, after] = [results('+++++').repeat(16), results('+++++') + results('-----').repeat(15)];
    expect((await compare(before, after)).stdout).toContain(
      'p = 0.0625\nThe interval leaves out 0, but too few tasks changed',
    );
    expect(await figures(before, after)).toMatchObject({ conclusion: 'unclear' });
  });

  test.each([
    [[0, 0, 0], 1],
    [[0.5], 1],
    [[1, -0.5], 0.795],
    [[0.5, 0.51, 0.5, 0], 0.25],
    [new Array(8).fill(-1), 2 ** -7],
    [new Array(8).fill(-0.25), 0.0856],
  ])('the changes %j give p = %d, and an interval of some width within ±1', (changes, pValue) => {
    const { interval, pValue: found } = pairedT(changes, changes.length / 8);
    expect(found).toBeCloseTo(pValue, 3);
    expect(interval[0]).toBeGreaterThanOrEqual(-1);
    expect(interval[1]).toBeLessThanOrEqual(1);
    expect(interval[1] - interval[0]).toBeGreaterThan(0.25);
  });

  test('evaluate and compare give one score, also where two sets of cases are numbered from 1', async () => {
    const random = seededRandom('one score');
    const rows = Array.from({ length: 300 }, () => {
      const [k, answer] = [
        [3, '71'],
        [4, '111'],
      ][random.between(0, 1)];
      const reply = [{ output: answer }, { output: answer }, { output: '1' }, { error: 'expired' }][
        random.between(0, 3)
      ];
      return { id: random.between(1, 40), digits: '1', k, group: 'm', ...reply };
    });
    const { text, summary } = await evaluate(jsonLines(rows));
    expect(await figures(text, text)).toMatchObject({
      paired: summary.tasks,
      scores: { a: summary.score, b: summary.score },
      failedRequests: { a: summary.missingReplies },
    });
  });

  test.each([
    ["with its case's group", samples(['-'], 'hard').replace('}', ',"lacksModel":true}')],
    ['in older results under by', samples(['-'], 'n=1')],
  ])('an error that names no model is no second model, %s', async (_, error) => {
    const file = samples(['+'], 'm n=1') + error;
    expect(await figures(file, file)).toMatchObject({ paired: 1, scores: { a: 0.5, b: 0.5 } });
  });
});

describe('the model of a line', () => {
  const graded = async (rows, options) =>
    (await evaluate(jsonLines(rows.map((row) => ({ id: 1, ...ONE, ...row }))), options)).text;
  const [RIGHT, UNGRADABLE] = [{ output: '71' }, { output: true }];

  test.each([{}, { by: 'n' }, { by: 'k' }, { by: 'rule' }])(
    'keeps a last part that is not its own, with %j',
    async (by) => {
      for (const groups of [
        ['llama k=5', 'llama k=50'],
        ['llama k=3', 'llama k=30'],
        ['k=5', 'k=50'],
      ]) {
        const file = await graded(
          groups.map((group) => ({ group, ...RIGHT })),
          by,
        );
        expect(await compare(file, file)).toMatchObject({ code: 2, stderr: expect.stringContaining('another model') });
      }
    },
  );

  test.each(['llama', 'llama k=5', 'llama k=3'])('is the same on all lines of %s, whatever by adds', async (group) => {
    for (const by of [undefined, 'n', 'k', 'rule']) {
      const file = await graded([RIGHT, UNGRADABLE, { ...RIGHT, k: -1 }, RIGHT], { group, by });
      expect(await figures(file, file)).toMatchObject({ paired: 1, scores: { a: 0.5 } });
    }
  });

  test("is not its case's group, where the line could not be graded", async () => {
    const cwd = scratch({
      cases: jsonLines([{ id: 1, ...ONE, group: 'hard' }]),
      replies: jsonLines([
        { id: 1, group: 'm', ...RIGHT },
        { id: 1, ...UNGRADABLE },
      ]),
    });
    const { stdout } = await kmoves(['evaluate', 'replies', '--cases', 'cases'], { cwd });
    expect(await figures(stdout, stdout)).toMatchObject({ paired: 1, scores: { a: 0.5 } });
  });

  test.each([undefined, 'n'])('is its own group, though the line could not be graded, with by=%s', async (by) => {
    const file = await graded(
      [
        { group: 'a', ...RIGHT },
        { group: 'b', ...UNGRADABLE },
      ],
      { by },
    );
    expect(await compare(file, file)).toMatchObject({ code: 2, stderr: expect.stringContaining('another model') });
  });
});
