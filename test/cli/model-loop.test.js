import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, test } from 'vitest';
import { differenceInterval, mcNemar } from '../../lib/cli/compare/statistics.js';
import { check, tasks } from '../../lib/index.js';
import { CLI, kmoves, shell } from '../support/processes.js';
import { evaluate, jsonLines, parseLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const ONE = { digits: '1', k: 3 };

describe('tasks', () => {
  const args = ['tasks', 'dictionary-order', '--seed', '1', '--count', '3'];
  const messages = (content) => [{ role: 'user', content }];

  test.each([
    [
      'openai',
      ['--model', 'M'],
      (id, text) => ({ custom_id: id, body: { model: 'M', max_completion_tokens: 9, messages: messages(text) } }),
    ],
    [
      'anthropic',
      ['--model', 'M'],
      (id, text) => ({ custom_id: id, params: { model: 'M', max_tokens: 9, messages: messages(text) } }),
    ],
    [
      'bedrock',
      [],
      (id, text) => ({
        recordId: id,
        modelInput: { messages: messages([{ text }]), inferenceConfig: { maxTokens: 9 } },
      }),
    ],
    [
      'gemini',
      [],
      (id, text) => ({
        key: id,
        request: { contents: [{ parts: [{ text }] }], generationConfig: { maxOutputTokens: 9 } },
      }),
    ],
  ])('in the format %s have the ids and prompts of the rows, and serve as cases', async (format, flags, requestOf) => {
    const rows = [...tasks('dictionary-order', { seed: 1, count: 3 })];
    const { stdout, stderr } = await kmoves([...args, '--format', format, '--max-tokens', '9', ...flags]);
    expect({ requests: parseLines(stdout), stderr }).toMatchObject({
      requests: rows.map(({ id, prompt }) => requestOf(id, prompt)),
      stderr: '',
    });

    const cwd = scratch({ requests: stdout, replies: jsonLines([{ id: rows[0].id, output: rows[0].answer }]) });
    expect(parseLines((await kmoves(['evaluate', 'replies', '--cases', 'requests'], { cwd })).stdout)).toMatchObject([
      { verdict: 'accepted' },
      { id: rows[1].id, requestFailed: true },
      { id: rows[2].id, requestFailed: true },
    ]);
  });

  test("past a provider's limit come with a warning that says how to split them", async () => {
    const { code, stderr } = await shell(
      'kmoves tasks dictionary-order --seed 1 --count 50001 --format openai --model M > /dev/null',
    );
    expect({ code, stderr }).toEqual({
      code: 0,
      stderr: expect.stringMatching(/^warning: 50,001 requests.*"split -l 50000"/),
    });
  });

  test('take a split', async () => {
    expect(parseLines((await kmoves([...args, '--split', 'test'])).stdout)).toEqual([
      ...tasks('dictionary-order', { seed: 1, count: 3, split: 'test' }),
    ]);
  });
});

test('--cases joins by id, adds the unanswered at the end, and calls a reply with no case an error', async () => {
  const cwd = scratch({
    cases: 'id,digits,k,group\n1,1,3,easy\n2,41,1,easy\n3,41,1,hard\n',
    replies: jsonLines([
      { key: 3, text: '77' },
      { key: 9, text: '71' },
      { key: 1, text: '71' },
    ]),
  });
  const { code, stdout } = await kmoves(['evaluate', 'replies', '--cases', 'cases', '--fields', 'id:key,output:text'], {
    cwd,
  });
  expect({ code, lines: parseLines(stdout) }).toMatchObject({
    code: 0,
    lines: [
      { id: 3, line: 1, group: 'hard', verdict: 'too_many_moves' },
      { id: 9, error: { message: expect.stringContaining('no case') } },
      { id: 1, verdict: 'accepted' },
      { id: '2', line: 3, group: 'easy', verdict: 'malformed', reason: 'no answer: no reply has this id' },
    ],
  });
});

test('--cases refuses more cases than memory holds, and joins as many as it does', async () => {
  const cases = (count) =>
    jsonLines(Array.from({ length: count }, (_, id) => ({ id, s: 'a'.repeat(1_000_000), k: 0 })));
  const cwd = scratch({ few: cases(12), many: cases(40), replies: jsonLines([{ id: 1, output: 'a' }]) });
  const env = { NODE_OPTIONS: '--max-old-space-size=32 --max-semi-space-size=1' };
  const joinTo = (file) => kmoves(['evaluate', 'replies', '--cases', file], { cwd, env });
  expect(await joinTo('many')).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('split the file') });
  expect(parseLines((await joinTo('few')).stdout)).toHaveLength(12);
});

test.each([
  ['0.5', ['71', '7'], 0],
  ['0.51', ['71', '7'], 1],
  ['0', [undefined, undefined], 1],
])('--min-score %s on the outputs %j exits %i, after all is written', async (score, outputs, code) => {
  const cwd = scratch({ rows: jsonLines(outputs.map((output) => ({ ...ONE, output }))) });
  const result = await kmoves(['evaluate', 'rows', '--min-score', score, '--summary', 'summary'], { cwd });
  const { total } = JSON.parse(readFileSync(join(cwd, 'summary')));
  expect({ code: result.code, lines: parseLines(result.stdout).length, total }).toEqual({ code, lines: 2, total: 2 });
});

test('a pipe gets the result of each line before it sends the next', async () => {
  const child = spawn(process.execPath, [CLI, 'evaluate', '--marked']);
  const results = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  for (const [output, verdict] of [
    ['é \\boxed{71}', 'accepted'],
    ['71', 'malformed'],
  ]) {
    child.stdin.write(jsonLines([{ ...ONE, output }]));
    expect(JSON.parse((await results.next()).value).verdict).toBe(verdict);
  }
  child.stdin.end();
  const [code] = await once(child, 'exit');
  expect(code).toBe(0);
});

test('check takes prose, in the library and on the command line', async () => {
  const cwd = scratch({ in: '1 3 1', out: 'It is **71**.' });
  for (const [name, code, extracted] of [
    ['extract', 0, '71'],
    ['marked', 2, ''],
  ]) {
    const result = await kmoves(['check', 'matchstick-number', 'in', 'out', `--${name}`, '--json'], { cwd });
    const verdict = check('matchstick-number', ONE, 'It is **71**.', { [name]: true });
    expect({ code: result.code, verdict: JSON.parse(result.stdout) }).toEqual({ code, verdict });
    expect(verdict.extracted).toBe(extracted);
  }
});

describe('compare', () => {
  const OUTCOMES = {
    '+': { verdict: 'accepted' },
    '-': { verdict: 'illegal' },
    '?': { verdict: 'malformed', reason: 'no answer: the request failed: expired' },
  };
  const results = (marks, answer = '71') =>
    jsonLines([...marks].map((mark, id) => ({ id, line: id + 1, answer, ...OUTCOMES[mark] })));
  const compare = (a, b, ...flags) => kmoves(['compare', 'a', 'b', ...flags], { cwd: scratch({ a, b }) });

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
    const { stdout, stderr } = await compare(results('++--+'), results('+-++'), '--json');
    expect(JSON.parse(stdout)).toMatchObject({
      paired: 4,
      unpaired: 1,
      gained: 2,
      lost: 1,
      difference: 0.25,
      pValue: 1,
      lostIds: ['1'],
    });
    expect(stderr).toContain('1 row had no partner');
  });

  test('says in words whether it is more than chance', async () => {
    expect((await compare(results('++++++++'), results('-------+'))).stdout).toMatch(
      /p = 0.0156\nB is worse .*\nFrom right to wrong:\n {2}0\n/,
    );
    expect((await compare(results('+-'), results('+-'))).stdout).toMatch(
      /p = 1\nThe difference is no more than chance/,
    );
  });

  test('warns when an id has another case in each file', async () => {
    expect((await compare(results('++'), results('++', '77'))).stderr).toContain('2 ids had another case');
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
  ])('warns that %j is not %j', async (...cases) => {
    const [a, b] = await Promise.all(cases.map((each) => evaluate(jsonLines([{ ...each, id: 1, output: '' }]))));
    expect((await compare(a.text, b.text)).stderr).toContain('1 id had another case');
  });

  test("takes the first release's lines, which have no n or k, for the same cases", async () => {
    const { text, lines } = await evaluate(jsonLines([{ ...ONE, id: 1, output: '71' }]));
    expect((await compare(jsonLines([{ ...lines[0], n: undefined, k: undefined }]), text)).stderr).toBe('');
  });

  test('reads a result line that is longer than a row may be', async () => {
    const [{ id }] = tasks('dictionary-order', { n: 1_000_000, count: 1 });
    const { text } = await evaluate(jsonLines([{ id, output: 'a'.repeat(3_500_000) }]), { extract: true });
    expect(text.length).toBeGreaterThan(4_000_000);
    expect(await compare(text, text)).toMatchObject({ code: 0, stderr: '' });
  });

  test('warns of rows that could not be graded', async () => {
    const { stderr } = await compare(results('+'), jsonLines([{ id: 0, line: 1, error: { code: 'invalid_input' } }]));
    expect(stderr).toContain('0 rows in A and 1 in B could not be graded');
  });

  test('does not take an outage for a regression', async () => {
    const files = [results('++++++++++-?'), results('????????++++')];
    expect(await compare(...files, '--fail-if-worse')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /^1 request failed or expired in A, and 8 in B. That leaves 9 pairs out.*no more than chance/s,
      ),
    });
    expect(JSON.parse((await compare(...files, '--json')).stdout)).toMatchObject({
      paired: 12,
      lost: 8,
      gained: 2,
      failedRequests: { a: 1, b: 8 },
      withoutFailedRequests: { paired: 3, lost: 0, gained: 1, pValue: 1 },
      conclusion: 'unclear',
    });
  });

  test.each([
    { b: '-------?', flags: [], code: 0, says: 'B is worse' },
    { b: '-------?', flags: ['--fail-if-worse'], code: 1, says: 'B is worse' },
    { b: '????????', flags: ['--fail-if-worse'], code: 1, says: 'No pair is left' },
  ])('exits $code on $b with $flags', async ({ b, flags, code, says }) => {
    expect(await compare(results('++++++++'), results(b), ...flags)).toMatchObject({
      code,
      stdout: expect.stringContaining(says),
    });
  });

  test.each([
    [results('+').repeat(2), 'b, line 2: the id "0" repeats'],
    [jsonLines([{ ...ONE, id: 0, output: '71' }]), 'no result line'],
    [results('+').replace('0', '"other"'), 'share no id'],
  ])('bad file %# is refused', async (file, cause) => {
    expect(await compare(results('+'), file)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });
});

test.each([
  [['tasks', 'dictionary-order', '--format', 'openai'], 'needs --model'],
  [['tasks', 'dictionary-order', '--n', '1'], 'hold 0 test tasks'],
  [['evaluate', 'rows', '--min-score', '70'], 'from 0 to 1'],
  [['evaluate', 'rows', '--cases', 'absent'], 'cannot read absent'],
  [['evaluate', 'rows', '--cases', 'rows'], 'rows, line 2: the id "1" is also on line 1'],
  [['compare', 'rows', 'absent'], 'cannot read absent'],
])('%j is refused', async (args, cause) => {
  const cwd = scratch({ rows: jsonLines([{ id: 1 }, { id: 1 }]) });
  expect(await kmoves(args, { cwd })).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});
