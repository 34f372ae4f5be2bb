import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate, jsonLines } from '../../support/rows.js';

const OUTCOMES = { right: { output: '71' }, wrong: { output: '1' }, failed: { error: 'expired' } };
const rowOf = ({ outcome, ...labels }) => ({ digits: '1', k: 3, ...labels, ...OUTCOMES[outcome] });

const summaryOf = async (rows, options) => (await evaluate(jsonLines(rows.map(rowOf)), options)).summary;
const numbered = (count, outcome, from = 0, more = {}) =>
  Array.from({ length: count }, (_, i) => ({ id: from + i, outcome, ...more }));

/** The rule, written without hashes or sorting. */
function naiveCount(rows) {
  const models = new Set(rows.flatMap(({ group }) => group ?? []));
  const [onlyModel] = models.size === 1 ? models : [];
  const keyOf = (row, line) => (row.id === undefined ? `line ${line}` : `${row.id} ${row.k}`);
  const answered = new Set(rows.flatMap((row, line) => (row.outcome === 'failed' ? [] : keyOf(row, line))));
  const tasks = new Map();
  for (const [line, row] of rows.entries()) {
    const isFailed = row.outcome === 'failed';
    if (isFailed && row.group === undefined && answered.has(keyOf(row, line))) continue;
    const name = `${keyOf(row, line)} ${row.group ?? (isFailed ? onlyModel : undefined)}`;
    tasks.set(name, [...(tasks.get(name) ?? []), ...(isFailed ? [] : [Number(row.outcome === 'right')])]);
  }
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const shares = [...tasks.values()].filter((replies) => replies.length > 0).map(mean);
  const score = shares.length > 0 ? expect.closeTo(mean(shares), 12) : null;
  return { tasks: shares.length, score, missingReplies: tasks.size - shares.length };
}

test('tasks are counted by the rule, however the file is ordered, grouped and cut', async () => {
  const row = fc.record({
    id: fc.oneof(fc.nat(3), fc.nat(3).map(String), fc.constant(undefined)),
    k: fc.constantFrom(3, 3, 3, 4),
    group: fc.constantFrom('a', 'a', 'b', undefined),
    outcome: fc.constantFrom('right', 'wrong', 'failed'),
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

test('an error row belongs to its task, and the samples of a case that cannot be read count once', async () => {
  const rows = [{ id: 1, outcome: 'right' }, { id: 1, output: true }, ...new Array(2).fill({ id: 1, k: -1 })];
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
