import { describe, expect, test } from 'vitest';
import { kmoves } from '../support/processes.js';
import { jsonLines, parseLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const ONE = { digits: '1', k: 3 };
const FILTER = { code: 'content_filter', message: 'No.' };
const TEXTS = { '+': '71', '-': '1' };

// Each writes one line for a mark: + is right, - is wrong, x is a filter's error, and ? is a failed request.
const openai = (model) => (id, mark) => {
  const errors = { x: [400, { error: FILTER }], '?': [500, { error: { type: 'server_error' } }] };
  const [status_code, body] = errors[mark] ?? [200, { model, choices: [{ message: { content: TEXTS[mark] } }] }];
  return { custom_id: id, response: { status_code, body }, error: null };
};
const anthropic = (model) => (id, mark) => {
  const errors = { x: { type: 'errored', error: FILTER }, '?': { type: 'expired' } };
  return { custom_id: id, result: errors[mark] ?? { type: 'succeeded', message: { model, content: TEXTS[mark] } } };
};
const claudeOnVertex = (model) => (id, mark) => ({
  custom_id: id,
  request: { anthropic_version: 'vertex-2023-10-16' },
  ...(mark === 'x' ? { status: 'content_filter', response: {} } : { response: { model, content: TEXTS[mark] } }),
});
const converse = (id, mark) => ({ recordId: id, modelOutput: { output: { message: { content: TEXTS[mark] } } } });
const ownScript = (group) => (id, mark) => ({
  custom_id: id,
  group,
  output: TEXTS[mark],
  error: { x: 'content_filter', '?': 'timed out' }[mark],
});

/** A line for each mark, with its place as its id. A space stands for no line. */
const run = (write, marks) =>
  jsonLines([...marks].flatMap((mark, i) => (mark === ' ' ? [] : { ...write(`t${i}`, mark), ...ONE })));
const casesIn = (...groups) => jsonLines(groups.map((group, i) => ({ id: `t${i}`, ...ONE, group })));
const FOUR_CASES = casesIn(...new Array(4).fill(undefined));

async function evaluate(replies, flags = [], cases = undefined) {
  const cwd = scratch({ replies, cases: cases ?? '' });
  const args = ['evaluate', 'replies', ...(cases ? ['--cases', 'cases'] : []), ...flags];
  const [{ stdout, stderr }, told] = await Promise.all([kmoves([...args, '--json'], { cwd }), kmoves(args, { cwd })]);
  return { code: told.code, told: told.stderr, lines: parseLines(stdout), summary: JSON.parse(stderr) };
}

describe("in a mixed file, an error that names no model is nobody's", () => {
  const NO_SCORE = { score: null, interval: null };

  test.each([
    ['two models', run(openai('gpt'), '+++x') + run(anthropic('claude'), '+++-'), 1],
    ['two models at one provider', run(openai('a'), '+++x') + run(openai('b'), '+++-'), 1],
    ['one model and another provider', run(openai('a'), '++++') + run(anthropic('b'), 'xxxx'), 4],
    ['one model and Claude on Vertex', run(openai('a'), '++++') + run(claudeOnVertex('b'), 'xxxx'), 4],
    ['no model and two providers', run(converse, '++++') + run(openai('b'), 'xxxx'), 4],
    [
      "two of the rows' own groups",
      run(ownScript('a'), '++++') + run(ownScript('b'), '+++') + run(ownScript(), '   x'),
      1,
    ],
  ])("and a filter's leaves no score, with %s", async (_, file, wrong) => {
    for (const [flags, cases] of [[[]], [['--by', 'k'], casesIn('easy', 'easy', 'hard', 'hard')]]) {
      const { code, lines, summary } = await evaluate(file, flags, cases);
      expect({ code, lines: lines.length }).toEqual({ code: 0, lines: 8 });
      expect(summary).toMatchObject({ total: 8, errorsOfNoModel: { failed: 0, wrong } });
      for (const counts of [summary, ...Object.values(summary.groups), ...Object.values(summary.problems)])
        expect(counts).toMatchObject(NO_SCORE);
      expect(summary.notes[0]).toMatch(new RegExp(`${wrong} errors? named no model.*a run of its own.*--group NAME`));
    }
  });

  test('and the gate says why there is no score', async () => {
    const file = run(openai('a'), '++++') + run(anthropic('b'), 'xxxx');
    expect(await evaluate(file, ['--min-score', '0'])).toMatchObject({
      code: 1,
      told: expect.stringMatching(/not met: there is no score, as the file is mixed .* --group NAME/),
    });
  });

  test('and each failed request is a missing reply, which no reply mends', async () => {
    const file = run(openai('a'), '++++') + run(openai('b'), '+???') + run(openai('b'), ' ?++');
    expect(await evaluate(file, ['--min-score', '0.95'])).toMatchObject({
      code: 1,
      summary: { score: 1, missingReplies: 4, errorsOfNoModel: { failed: 4, wrong: 0 }, groups: { a: { total: 4 } } },
      told: expect.stringMatching(/not met: 4 replies are missing, .* as low as 63.6%; grade each model's files/),
    });
  });
});

test.each([
  ['one model at one provider', run(openai('m'), '++x?') + run(openai('m'), '   +'), { m: 0.75 }],
  [
    "one model, and errors from the team's own script",
    run(anthropic('m'), '++ +') + run(ownScript(), '  x?'),
    { m: 0.75 },
  ],
  [
    'one model, and a retry and an error that a script wrote as objects',
    run(anthropic('m'), '+?') +
      run((id) => ({ custom_id: id, response: { model: 'm', content: '71' } }), ' +') +
      run((id) => ({ custom_id: id, error: FILTER }), '  xx'),
    { m: 0.5 },
  ],
  ['no such error', run(openai('a'), '++++') + run(anthropic('b'), '+-'), { a: 1, b: 0.5 }],
  ['errors that have their own group', run(ownScript('a'), '+++x') + run(ownScript('b'), '+x?'), { a: 0.75, b: 0.5 }],
  [
    "cases' groups that stand for models",
    run(openai('a'), '+x') + run(anthropic('b'), '  xx'),
    { a: 0.5, b: 0 },
    casesIn('a', 'a', 'b', 'b'),
  ],
])('a file with %s has its scores', async (_, file, scores, cases = undefined) => {
  const { summary } = await evaluate(file, [], cases);
  expect(Object.fromEntries(Object.entries(summary.groups).map(([name, { score }]) => [name, score]))).toEqual(scores);
  expect(summary).not.toHaveProperty('errorsOfNoModel');
});

test("another model's reply does not mend an error that stays in its case's group", async () => {
  const failing = (id) => ({ recordId: id, error: { errorCode: 500 } });
  const file = run(converse, '+') + run(failing, ' ?') + run(anthropic('b'), '++');
  expect(await evaluate(file, ['--min-score', '0.95'], casesIn('easy', 'easy'))).toMatchObject({
    code: 1,
    summary: { missingReplies: 1, groups: { easy: { failedRequests: 1 } } },
  });
});

describe('--group', () => {
  test('makes one model of two snapshots, and is on every result line', async () => {
    const unnamed = jsonLines(['', null, {}].map((group) => ({ id: 't0', ...ONE, group, output: '71' })));
    const file = `${run(openai('m-1'), '+x?') + run(anthropic('m-2'), '  +') + unnamed}{"custom_id":"t`;
    const { lines, summary } = await evaluate(file, ['--group', 'm'], casesIn('easy', 'easy', 'hard', 'hard'));
    expect(lines.map(({ group, lacksModel }) => [group, lacksModel])).toEqual(new Array(9).fill(['m', undefined]));
    const { total, score, failedRequests, missingReplies, groups } = summary;
    expect({ total, failedRequests, missingReplies }).toEqual({ total: 9, failedRequests: 2, missingReplies: 1 });
    expect(score).toBeCloseTo(((0.75 + 0 + 1) / 3) * (6 / 7), 12);
    expect(groups).toEqual({ m: expect.objectContaining({ total, score }) });
  });

  test("gives way to a row's own group, and is split by --by", async () => {
    const { lines } = await evaluate(run(ownScript('own'), '+') + run(openai('a'), '+x'), [
      '--group',
      'm',
      '--by',
      'k',
    ]);
    expect(lines.map(({ group }) => group)).toEqual(['own k=3', 'm k=3', 'm k=3']);
  });

  test.each([
    ['', 'group must be a name of 1 to 256 bytes'],
    ['é'.repeat(129), 'group is over 256 bytes'],
    ['mod\ufffdle', 'could not be decoded'],
  ])("has a group's limits %#", async (name, cause) => {
    expect(
      await kmoves(['evaluate', 'rows', '--group', name], { cwd: scratch({ rows: run(ownScript(), '+') }) }),
    ).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });
});

describe('with --cases', () => {
  const missingIn = ({ lines }) =>
    lines.filter(({ reason }) => reason === 'no answer: no reply has this id').map(({ id, group }) => `${id} ${group}`);

  test("each of the providers' models owes a reply to every case", async () => {
    const graded = await evaluate(run(openai('a'), '+++') + run(openai('b'), '+'), ['--min-score', '0.9'], FOUR_CASES);
    expect(missingIn(graded)).toEqual(['t3 a', 't1 b', 't2 b', 't3 b']);
    expect(graded.summary.notes[0]).toMatch(/adds 4 failed requests.*--group NAME/);
    expect(graded).toMatchObject({
      code: 1,
      told: expect.stringContaining('4 replies are missing, so the score could be as low as 50.0%; send those'),
      summary: { groups: { a: { failedRequests: 1 }, b: { failedRequests: 3 } } },
    });
  });

  test.each([
    ['a line that names no model has the id', run(openai('a'), '++++') + run(openai('b'), '+?? '), [], ['t3 b']],
    [
      "only one model is the cases' group",
      run(openai('a'), '++') + run(openai('b'), '+'),
      [],
      ['t1 b'],
      casesIn('a', 'a'),
    ],
    ['rows give their own groups', run(ownScript('a'), '++') + run(ownScript('b'), '  +'), [], ['t3 undefined']],
    ['--group makes them one', run(openai('a'), '++') + run(openai('b'), '  +'), ['--group', 'm'], ['t3 m']],
    [
      "the models are the cases' groups",
      run(openai('a'), '++') + run(openai('b'), '  +'),
      [],
      ['t3 b'],
      casesIn('a', 'a', 'b', 'b'),
    ],
  ])('only the replies that are owed are missing where %s', async (_, file, flags, missing, cases = FOUR_CASES) => {
    expect(missingIn(await evaluate(file, flags, cases))).toEqual(missing);
  });

  test('a case with no line is no error of a mixed file, and sending it again is the remedy', async () => {
    const file = run(ownScript('a'), '++') + run(ownScript('b'), '  +');
    const { told, summary } = await evaluate(file, ['--min-score', '1'], FOUR_CASES);
    expect(summary).not.toHaveProperty('errorsOfNoModel');
    expect(told).toContain('send those requests again');
  });
});

test('two files are refused, with what to do', async () => {
  expect(await kmoves(['evaluate', 'a.jsonl', 'b.jsonl'])).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(
      /"b.jsonl" is a second: join one model's files with cat, and give each model its own run/,
    ),
  });
});
