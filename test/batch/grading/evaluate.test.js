import { describe, expect, test } from 'vitest';
import { summarize } from '../../../lib/batch/grading/summary.js';
import { Tally } from '../../../lib/batch/grading/tally.js';
import { parseOptions } from '../../../lib/batch/options.js';
import { tasks } from '../../../lib/index.js';
import { evaluate, jsonLines, manyRows } from '../../support/rows.js';

const linesOf = async (rows, options) => (await evaluate(jsonLines(rows), options)).lines;
const ONE = { problem: 'matchstick-number', digits: '1', k: 3 };

test('the summary counts every row once', async () => {
  const { summary } = await evaluate(
    jsonLines([
      { ...ONE, id: 1, output: '71', group: '__proto__', notes: '' },
      { ...ONE, id: 1, output: '1', group: '__proto__' },
      { ...ONE, output: null, group: 7 },
      { ...ONE, output: '', group: 7 },
      ONE,
      { ...ONE, k: -1, group: 7, model: 'x' },
    ]),
  );
  expect(summary).toMatchObject({
    total: 6,
    solved: 1,
    errors: 1,
    verdicts: { accepted: 1, not_optimal: 1, too_many_moves: 0, illegal: 0, malformed: 2 },
    tasks: 3,
    score: 1 / 6,
    matchesRules: { conserved: 1, segments: 1 },
    problems: { 'matchstick-number': { total: 6 } },
    ignoredFields: ['notes', 'model'],
  });
  expect(Object.entries(summary.groups).map(([name, { total, score }]) => ({ name, total, score }))).toEqual([
    { name: '7', total: 3, score: 0 },
    { name: '__proto__', total: 2, score: 0.5 },
  ]);
});

test("the tallies of a file's parts merge into the tally of the whole", async () => {
  const lines = manyRows(2500).split(/(?<=\n)/);
  const merged = new Tally();
  for (const part of [[0, 1], [1, 900], [900]].map(([start, end]) => [
    '\n'.repeat(start),
    ...lines.slice(start, end),
  ])) {
    merged.merge(JSON.parse(JSON.stringify((await evaluate(part.join(''))).totals)));
  }
  expect(JSON.stringify(summarize(merged.totals(), {}))).toBe(JSON.stringify((await evaluate(lines.join(''))).summary));
});

test('options are defaults, which a row overrides', async () => {
  const rows = [
    { digits: '41', k: 1 },
    { digits: '41', k: 1, rule: 'conserved' },
    { problem: 'dictionary-order', s: 'ba', k: 2 },
    { digits: '041', k: 1 },
    { digits: '041', k: 0, strict: false },
  ];
  const lines = await linesOf(rows, parseOptions('problem=matchstick-number&rule=segments&strict'));
  expect(lines.map(({ answer, error }) => answer ?? error.message)).toEqual([
    '41',
    '77',
    'ab',
    'the contest allows no leading zero',
    '041',
  ]);
});

test.each([
  ['mode=solve', 'mode must be check'],
  ['extract=yes', 'extract must be true or false'],
  ['problem=dictionary-order&rule=segments', 'takes no rule'],
  ['rules=segments', 'unknown query parameter "rules"'],
  ['rule=segments&rule=conserved', 'two different values'],
])('the options %s are refused', (query, cause) => {
  expect(() => parseOptions(query)).toThrow(cause);
});

test.each([
  [{ ...ONE, response: '71' }, { mode: 'check' }, 'output is missing'],
  [{ input: '1 3 1' }, {}, 'problem is missing'],
  [{ digits: '1', s: 'a', k: 3 }, {}, 'problem is missing'],
  [{ ...ONE, id: 'é'.repeat(129) }, {}, 'id is over 256 bytes'],
  [{ ...ONE, group: {} }, {}, 'group must be a string or a number'],
  [{ ...ONE, output: [{ text: '1', repeat: 1e15 }] }, {}, 'runs add up to over'],
])('bad row %# names its cause', async (row, options, cause) => {
  expect((await linesOf([row], options))[0].error.message).toContain(cause);
});

test('an answer with over 1,000 new digits is given as runs', async () => {
  const [short, long] = await linesOf([
    { ...ONE, k: 2000 },
    { ...ONE, k: 2002, output: '1' },
  ]);
  expect(short.answer).toHaveLength(1001);
  expect(long).toMatchObject({
    verdict: 'not_optimal',
    answer: null,
    runs: [
      { text: '1', repeat: 1001 },
      { text: '1', repeat: 1 },
    ],
  });
});

test('a thousand groups are allowed, and one more fails the batch', async () => {
  const inGroups = (count) => evaluate(jsonLines(Array.from({ length: count }, (_, group) => ({ ...ONE, group }))));
  expect(Object.keys((await inGroups(1000)).summary.groups)).toHaveLength(1000);
  await expect(inGroups(1001)).rejects.toThrow('over 1,000 groups');
});

test('prose is read only when asked, and the line shows what was taken', async () => {
  const rows = [{ ...ONE, output: 'I get \\boxed{71}' }];
  expect(await linesOf(rows, { extract: true })).toMatchObject([{ verdict: 'accepted', extracted: '71' }]);
  expect(await linesOf(rows)).toMatchObject([{ verdict: 'malformed' }]);
});

describe('the score', () => {
  const summaryOf = async (rows, options) => (await evaluate(jsonLines(rows), options)).summary;
  const BAD = { ...ONE, k: -1, group: 'a' };

  test('counts errors against it, and a note shows the first', async () => {
    const summary = await summaryOf([{ ...ONE, output: '71', group: 'a' }, ...new Array(99).fill(BAD)]);
    const figures = { score: 0.01, interval: [expect.closeTo(0.0018, 4), expect.closeTo(0.0545, 4)] };
    expect(summary).toMatchObject({ ...figures, groups: { a: figures }, problems: { 'matchstick-number': figures } });
    expect(summary.firstError).toEqual({ line: 2, message: expect.stringContaining('k must be') });
    expect(summary.notes[0]).toMatch(/^99 rows could not be evaluated. The first is on line 2: k must be/);
  });

  test('leaves failed requests out, for a group, a problem and all rows', async () => {
    const [right, wrong, failed] = [{ output: '71' }, { output: '1' }, { error: 'expired' }];
    const rows = [right, right, right, wrong, failed, failed].map((row) => ({ ...ONE, ...row, group: 'a' }));
    const figures = { total: 6, score: 0.75, failedRequests: 2, verdicts: { malformed: 2 } };
    const summary = await summaryOf(rows);
    expect(summary).toMatchObject({ ...figures, groups: { a: figures }, problems: { 'matchstick-number': figures } });
    expect(summary.interval).toEqual((await summaryOf(rows.slice(0, 4))).interval);
    expect(await summaryOf(rows.slice(4), { mode: 'check' })).toMatchObject({ score: null, interval: null });
  });

  test('is null when nothing was checked, unless the mode is check', async () => {
    expect(await summaryOf([ONE, BAD])).toMatchObject({ score: null, interval: null });
    expect(await summaryOf([ONE, BAD], { mode: 'check' })).toMatchObject({ score: 0 });
  });

  test('comes with a note when only some rows had outputs', async () => {
    expect(await summaryOf([ONE, { ...ONE, output: '71' }])).toMatchObject({
      score: 0.5,
      notes: [expect.stringContaining('1 row had an output and 1 had none')],
    });
  });

  test.each([
    [{}, { accepted: 0, unanswered: 2, acceptedIfExtracted: 2 }],
    [{ extract: true }, { accepted: 2, unanswered: 3, acceptedIfExtracted: 0 }],
    [{ marked: true }, { accepted: 1, unanswered: 5, acceptedIfExtracted: 0 }],
  ])('with %j tells the unanswered from the malformed', async (options, expected) => {
    const outputs = [null, ' ', 'I give up.', 'It is 71.', '\\boxed{71}', '-71'];
    const summary = await summaryOf(
      outputs.map((output) => ({ ...ONE, output })),
      options,
    );
    expect({ ...summary, ...summary.verdicts }).toMatchObject(expected);
    expect(summary.notes.some((note) => note.includes('--extract'))).toBe(expected.acceptedIfExtracted > 0);
  });
});

test('a checked line has n and k, and a row without a problem is the one whose field it has', async () => {
  expect(
    await linesOf([
      { digits: '41', k: 1, output: '71' },
      { s: 'ba', k: 2, output: 'ba' },
    ]),
  ).toMatchObject([
    { problem: 'matchstick-number', n: 2, k: 1, verdict: 'accepted' },
    { problem: 'dictionary-order', n: 2, k: 2, verdict: 'not_optimal' },
  ]);
});

test('a malformed line repeats at most 200 characters, and one with no answer says so', async () => {
  const rows = [`<answer>${'x'.repeat(9999)}`, '<think>71'].map((output) => ({ ...ONE, output }));
  expect(await linesOf(rows, { extract: true })).toMatchObject([
    { verdict: 'malformed', extracted: 'x'.repeat(200) },
    { verdict: 'malformed', extracted: '', reason: 'no answer: the reply was cut off in its reasoning' },
  ]);
});

test('by splits each group in numeric order, also for rows that have only an id', async () => {
  const rows = [10, 9, 100].flatMap((n) =>
    [...tasks('dictionary-order', { n, k: 2, count: 2 })].map(({ id, answer }, i) => ({
      id,
      group: 'm',
      output: i ? answer : '',
    })),
  );
  const groupsBy = async (by) => (await evaluate(jsonLines([...rows, ONE]), parseOptions(`by=${by}`))).summary.groups;
  expect(Object.keys(await groupsBy('n'))).toEqual(['m n=9', 'm n=10', 'm n=100', 'n=1']);
  expect(await groupsBy('k')).toMatchObject({ 'k=3': { total: 1 }, 'm k=2': { total: 6, score: 0.5 } });
  expect(Object.keys(await groupsBy('rule'))).toEqual(['m rule=none', 'rule=statement']);
});

test('by puts a row whose case was read in its part, whatever else is wrong with it', async () => {
  const rows = ['71', undefined, {}].map((output) => ({ digits: '41', k: 1, output }));
  const { groups } = (await evaluate(jsonLines(rows), { mode: 'check', by: 'n' })).summary;
  expect(groups).toEqual({ 'n=2': expect.objectContaining({ total: 3, errors: 2, score: 1 / 3 }) });
});

test('a group in another encoding is an error that names the cure', async () => {
  const { lines, summary } = await evaluate(Buffer.from('digits,k,output,group\n1,3,71,mod\xe8le\n', 'latin1'));
  expect(lines).toMatchObject([{ error: { message: expect.stringContaining('CSV UTF-8') } }]);
  expect(summary.groups).toEqual({});
});

describe('prepared rows', () => {
  const file = (format, ...rows) => jsonLines([{ kmoves: 'prepared rows', format }, ...rows]);
  const json = JSON.stringify(ONE);

  test('show the answer that was taken from a long file, where an output of one run shows none', async () => {
    const run = JSON.stringify({ ...ONE, output: [{ text: '71', repeat: 1 }] });
    const { lines } = await evaluate(file(2, { line: 1, json, extracted: '71' }, { line: 2, json: run }), {
      extract: true,
    });
    expect(lines.map(({ verdict, extracted }) => [verdict, extracted])).toEqual([
      ['accepted', '71'],
      ['accepted', undefined],
    ]);
  });

  test.each([
    [3, { line: 1, json }],
    [2, { line: 1, json, verdict: { verdict: 'accepted', reason: '', moves: 0, matchesRules: [] } }],
    [2, { line: 1, json, cells: {} }],
  ])('of format %i with %j are refused', async (format, row) => {
    await expect(evaluate(file(format, row))).rejects.toThrow('damaged, or comes from a later release');
  });
});
