import { expect, test } from 'vitest';
import { Tally } from '../../../lib/batch/grading/tally.js';
import { parseOptions } from '../../../lib/batch/options.js';
import { extractAnswer } from '../../../lib/judge/extract.js';
import { evaluate, jsonLines, manyRows } from '../../support/rows.js';

const linesOf = async (rows, options) => (await evaluate(jsonLines(rows), options)).lines;
const ONE = { problem: 'matchstick-number', digits: '1', k: 3 };

test('the summary counts every row once, and accuracy counts only the checked ones', async () => {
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
    accuracy: 0.25,
    matchesRules: { conserved: 1, segments: 1 },
    problems: { 'matchstick-number': { total: 6 } },
    ignoredFields: ['notes', 'model'],
  });
  expect(Object.entries(summary.groups).map(([name, { total, accuracy }]) => [name, total, accuracy])).toEqual([
    ['7', 3, 0],
    ['__proto__', 2, 0.5],
  ]);
});

test("the tallies of a file's parts merge into the tally of the whole", async () => {
  const lines = manyRows(2500).split(/(?<=\n)/);
  const merged = new Tally();
  for (const part of [lines.slice(0, 1), lines.slice(1, 900), lines.slice(900)]) {
    merged.merge(JSON.parse(JSON.stringify((await evaluate(part.join(''))).summary)));
  }
  expect(JSON.stringify(merged.summary())).toBe(JSON.stringify((await evaluate(lines.join(''))).summary));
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
  [{ digits: '1', k: 3 }, {}, 'problem is missing'],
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

test.each([
  ['First \\boxed{17}, no: \\boxed{71}. Done 5', '71'],
  ['\\boxed{\\text{actoder}}', 'actoder'],
  ['\\boxed{17} <answer>\n71\n</answer> bye', '71'],
  ['<answer>17</answer> or \\boxed{71}', '71'],
  ['<answer>$\\boxed{71}$</answer>', '71'],
  ['\\boxed{71} and then \\boxed{1', '71'],
  ['\\boxed{7 1}', '7 1'],
  ['So it is **007**.', '007'],
  ['```\n71\n```\n', '71'],
  ['it is -71', '-71'],
  ['about 7.1', '7.1'],
  ['', ''],
])('the answer in %j is %j', (prose, answer) => {
  expect(extractAnswer(prose)).toBe(answer);
});

test('prose is read only when asked, and the line shows what was taken', async () => {
  const rows = [{ ...ONE, output: 'I get \\boxed{71}' }];
  expect(await linesOf(rows, { extract: true })).toMatchObject([{ verdict: 'accepted', extracted: '71' }]);
  expect(await linesOf(rows)).toMatchObject([{ verdict: 'malformed' }]);
});
