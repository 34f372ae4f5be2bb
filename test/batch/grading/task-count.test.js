import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluate, jsonLines } from '../../support/rows.js';

const OUTCOMES = {
  right: { output: '71' },
  wrong: { output: '1' },
  failed: { error: 'expired' },
  cutOff: { error: 'The length limit was reached.' },
  unreadable: { output: '71', k: -1 },
};
const rowOf = ({ outcome, ...labels }) => ({ digits: '1', k: 3, ...labels, ...OUTCOMES[outcome] });

const summaryOf = async (rows, options) => (await evaluate(jsonLines(rows.map(rowOf)), options)).summary;
const numbered = (count, outcome, from = 0, more = {}) =>
  Array.from({ length: count }, (_, i) => ({ id: from + i, outcome, ...more }));
const times = (count, rows) => new Array(count).fill(rows).flat();

/** The rule, written without hashes or sorting. */
function naiveCount(rows) {
  const models = new Set(rows.flatMap(({ group }) => group ?? []));
  const [onlyModel] = models.size === 1 ? models : [];
  const keyOf = (row) => (row.id === undefined ? `line ${rows.indexOf(row)}` : `${row.id} ${row.k}`);
  const lacksModel = (row) => row.group === undefined && ['failed', 'cutOff'].includes(row.outcome);
  const nameOf = (row) => `${keyOf(row)} ${lacksModel(row) ? onlyModel : row.group}`;
  const isNobodys = (row) => lacksModel(row) && models.size > 1;
  const isStray = (row) => row.id === undefined || row.outcome === 'unreadable';
  const rightIn = (some) => some.filter(({ outcome }) => outcome === 'right').length;

  const scored = rows.filter(({ outcome }) => outcome !== 'failed');
  const [strays, replies] = [scored.filter(isStray), scored.filter((row) => !isStray(row))];
  const tasks = [...new Set(replies.map(nameOf))].map((name) => replies.filter((row) => nameOf(row) === name));
  const meanShare = tasks.reduce((sum, task) => sum + rightIn(task) / task.length / tasks.length, 0);
  const strayTasks = tasks.length > 0 ? Math.floor((strays.length * tasks.length) / replies.length) : strays.length;
  const hasScore = scored.length > 0 && rows.some(({ outcome }) => outcome !== 'unreadable') && !scored.some(isNobodys);

  const mends = (reply, failure) =>
    reply.outcome !== 'unreadable' &&
    (lacksModel(failure) ? keyOf(reply) === keyOf(failure) : nameOf(reply) === nameOf(failure));
  const failed = rows.filter(({ outcome }) => outcome === 'failed');
  const missing = failed.filter((row) => !isNobodys(row) && !scored.some((reply) => mends(reply, row)));
  return {
    tasks: tasks.length + strayTasks,
    score: hasScore ? expect.closeTo((meanShare * replies.length + rightIn(strays)) / scored.length, 12) : null,
    missingReplies: new Set(missing.map(nameOf)).size + failed.filter(isNobodys).length,
  };
}

test('tasks are counted by the rule, however the file is ordered, grouped and cut', async () => {
  const row = fc.record({
    id: fc.oneof(fc.nat(3), fc.nat(3).map(String), fc.constant(undefined)),
    k: fc.constantFrom(3, 3, 3, 4),
    group: fc.constantFrom('a', 'a', 'b', undefined),
    outcome: fc.constantFrom('right', ...Object.keys(OUTCOMES)),
  });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 20 }), async (rows) => {
    const answered = rows
      .map(rowOf)
      .map((each) => (each.k === 4 && each.output === '71' ? { ...each, output: '111' } : each));
    // Padding makes the rows arrive in several pieces.
    const file = jsonLines(answered).replaceAll('\n', `${' '.repeat(20_000)}\n`);
    expect((await evaluate(file)).summary).toMatchObject(naiveCount(rows));
  });
  await fc.assert(property, { numRuns: 200 });
});

test('where each task has one reply, repeating any lines changes no figure of the tasks, and hardly the interval', async () => {
  const line = fc.record({ outcome: fc.constantFrom('right', 'wrong', 'failed'), copies: fc.nat(5) });
  const lines = fc.array(line, { minLength: 1, maxLength: 40, size: 'max' });
  const property = fc.asyncProperty(lines, fc.constantFrom(1, 2), async (drawn, models) => {
    const rows = drawn.map(({ outcome }, i) => ({ id: Math.floor(i / models), group: `m${i % models}`, outcome }));
    const repeats = rows.flatMap((row, i) => new Array(drawn[i].copies).fill(row));
    const [once, repeated] = [await summaryOf(rows), await summaryOf([...rows, ...repeats])];
    const figuresOf = ({ tasks, score }) => ({ tasks, score });
    expect(figuresOf(repeated)).toEqual(figuresOf(once));
    expect(repeated.missingReplies).toBe(once.missingReplies);
    expect(repeated.interval).toEqual(once.interval?.map((end) => expect.closeTo(end, models === 1 ? 9 : 1)) ?? null);
  });
  await fc.assert(property, { numRuns: 200 });
});

test('a resumed run that writes its right replies again gains nothing, and a note tells of it', async () => {
  const summary = await summaryOf([...numbered(6, 'right'), ...numbered(6, 'wrong', 6), ...numbered(6, 'right')]);
  expect(summary).toMatchObject({ total: 18, tasks: 12, score: 0.5 });
  expect(summary.notes[0]).toMatch(/^The 12 tasks have unequal numbers of replies, 18 in all. Each task counts once/);
});

test('equal repeats give exactly the share of right rows, and no such note', async () => {
  const rows = Array.from({ length: 15 }, (_, i) => ({ id: i % 3, outcome: i < 12 ? 'right' : 'wrong' }));
  const summary = await summaryOf(rows);
  expect(summary).toMatchObject({ tasks: 3, score: 0.8 });
  expect(summary.notes.join()).not.toContain('unequal');
});

test("a retry is another sample of its task, though the first reply's error named no model", async () => {
  const cutOff = numbered(4, undefined, 6, { error: 'The length limit was reached.' });
  const summary = await summaryOf([...cutOff, ...numbered(10, 'right', 0, { group: 'm' })], { by: 'k' });
  expect(summary).toMatchObject({ tasks: 10, score: 0.8, groups: { 'm k=3': { tasks: 10, score: 0.8 } } });
});

test('an error row belongs to its task, and the samples of a case that cannot be read weigh as much as one', async () => {
  const rows = [{ id: 1, outcome: 'right' }, { id: 1, output: true }, ...times(2, { id: 1, k: -1 })];
  expect(await summaryOf(rows)).toMatchObject({ errors: 3, tasks: 2, score: 0.5 / 2 });
});

test("one model's replies do not mend another's failed requests", async () => {
  const rows = [...numbered(10, 'right', 0, { group: 'a' }), ...numbered(9, 'failed', 0, { group: 'b' })];
  expect(await summaryOf(rows)).toMatchObject({ failedRequests: 9, missingReplies: 9 });
});

test('the note tells mended failures from missing replies, and quotes the first cause', async () => {
  const rows = [...numbered(1, 'right'), ...numbered(2, 'failed'), ...numbered(2, 'failed')];
  expect((await summaryOf(rows)).notes).toEqual([
    'The score leaves out 4 failed requests: 2 mended by a reply to the same task, and 2 with the reply still missing (1 task). The first is on line 2: the request failed: expired',
  ]);
});

test('where all tasks have equally many replies, the score is accepted ÷ (rows − failed)', async () => {
  const outcome = fc.constantFrom('right', 'wrong');
  const tasks = fc
    .integer({ min: 1, max: 5 })
    .chain((samples) => fc.array(fc.array(outcome, { minLength: samples, maxLength: samples }), { minLength: 2 }));
  const others = fc.array(
    fc.constantFrom(
      { outcome: 'right' },
      { outcome: 'wrong', group: 'm0' },
      { outcome: 'unreadable', id: 0, group: 'm0' },
      { outcome: 'cutOff', group: 'm1' },
      { outcome: 'failed', id: 1 },
    ),
  );
  const property = fc.asyncProperty(tasks, others, async (drawn, rest) => {
    const rows = drawn.flatMap((replies, i) => replies.map((outcome) => ({ id: i >> 1, group: `m${i % 2}`, outcome })));
    const { score, verdicts, total, failedRequests } = await summaryOf([...rows, ...rest]);
    expect(score).toBe(verdicts.accepted / (total - failedRequests));
  });
  await fc.assert(property, { numRuns: 200 });
});

describe('a row that belongs to no task weighs as much as one reply', () => {
  test('a torn line', async () => {
    const file = `${jsonLines(times(16, numbered(100, 'right')).map(rowOf))}{"id":7,"digits":"1","k`;
    expect((await evaluate(file)).summary).toMatchObject({ tasks: 100, score: 1600 / 1601 });
  });

  test('cases under one id that a spreadsheet rounded', async () => {
    const file = 'id,digits,k,output\na,1,3,71\na,1.91E+18,3,1\na,2.91E+18,3,1\na,3.91E+18,3,1\n';
    expect((await evaluate(file)).summary).toMatchObject({ tasks: 4, score: 0.25 });
  });

  test("a line that could not be graded and names no model, which the only model's score leaves out", async () => {
    const summary = await summaryOf([...times(9, { id: 1, group: 'm', outcome: 'right' }), { id: 1, output: true }]);
    expect(summary).toMatchObject({ tasks: 1, score: 0.9, groups: { m: { score: 1 } } });
  });
});

describe('an error whose case has a group', () => {
  /** The rows as `--cases` joins them. */
  function joined(rows, options) {
    const raws = rows.map(({ ofCase, ...row }, i) => ({
      line: i + 1,
      json: JSON.stringify(rowOf(row)),
      case: JSON.stringify({ group: ofCase }),
    }));
    return evaluate(jsonLines([{ kmoves: 'prepared rows', format: 2 }, ...raws]), options);
  }

  test.each([
    [{}, { hard: 'm' }],
    [{ by: 'k' }, { 'hard k=3': 'm k=3' }],
  ])('counts under the only model, with %j', async (options, regrouped) => {
    const samples = times(4, numbered(100, 'right', 0, { group: 'm', ofCase: 'hard' }));
    const errors = numbered(30, 'cutOff', 0, { ofCase: 'hard' });
    const { summary, lines } = await joined([...errors, ...samples.slice(30)], options);
    expect(summary).toMatchObject({ tasks: 100, score: 0.925, regrouped });
    expect(summary.groups).toEqual({ [Object.values(regrouped)[0]]: expect.objectContaining({ score: 0.925 }) });
    expect(lines.map(({ lacksModel }) => lacksModel)).toEqual([...times(30, true), ...times(370, undefined)]);
  });

  test('stays in that group where the only model that replied is the group of its own cases', async () => {
    const { summary } = await joined([
      { id: 'a1', ofCase: 'a', group: 'a', outcome: 'right' },
      { id: 'b1', ofCase: 'b', outcome: 'cutOff' },
    ]);
    expect(summary.groups).toMatchObject({ a: { total: 1, score: 1 }, b: { total: 1, score: 0 } });
  });

  test.each([
    ['no line names a model', undefined, undefined],
    ["only the other model's lines name it", undefined, 'b'],
    ["the cases' groups are the models' names", 'a', 'b'],
  ])('stays in that group and in its task where %s', async (_, groupOfA, groupOfB) => {
    const { summary } = await joined([
      ...times(4, { id: 'a1', ofCase: 'a', group: groupOfA, outcome: 'right' }),
      ...times(3, { id: 'a2', ofCase: 'a', outcome: 'cutOff' }),
      { id: 'a2', ofCase: 'a', group: groupOfA, outcome: 'right' },
      ...times(4, { id: 'b1', ofCase: 'b', group: groupOfB, outcome: 'right' }),
    ]);
    expect(summary).toMatchObject({ tasks: 3, score: 0.75, groups: { a: { score: 5 / 8 }, b: { score: 1 } } });
    expect(summary).not.toHaveProperty('errorsOfNoModel');
  });
});
