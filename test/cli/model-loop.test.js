import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, test } from 'vitest';
import { check, tasks } from '../../lib/index.js';
import { CLI, kmoves } from '../support/processes.js';
import { jsonLines, parseLines } from '../support/rows.js';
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
      stderr: format === 'bedrock' ? expect.stringContaining('needs 100 requests or more') : '',
    });

    const cwd = scratch({ requests: stdout, replies: jsonLines([{ id: rows[0].id, output: rows[0].answer }]) });
    expect(parseLines((await kmoves(['evaluate', 'replies', '--cases', 'requests'], { cwd })).stdout)).toMatchObject([
      { verdict: 'accepted' },
      { id: rows[1].id, requestFailed: true },
      { id: rows[2].id, requestFailed: true },
    ]);
  });

  test('for anthropic leave room for thinking', async () => {
    const { stdout } = await kmoves([...args, '--format', 'anthropic', '--model', 'M']);
    expect(parseLines(stdout)[0].params.max_tokens).toBe(32_000);
  });

  test('take a split', async () => {
    expect(parseLines((await kmoves([...args, '--split', 'train'])).stdout)).toEqual([
      ...tasks('dictionary-order', { seed: 1, count: 3, split: 'train' }),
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

test('--cases joins a CSV row with too many cells by its id, and gives it one line', async () => {
  const cwd = scratch({ cases: 'id,digits,k,group\nb,2026,5,hard\n', replies: 'id,output\nb,715,959\n' });
  expect(parseLines((await kmoves(['evaluate', 'replies', '--cases', 'cases'], { cwd })).stdout)).toMatchObject([
    { id: 'b', group: 'hard', error: { message: expect.stringContaining('3 cells') } },
  ]);
});

describe('with failed requests', () => {
  const OUTCOMES = { '+': { output: '71' }, '-': { output: '1' }, '?': { error: 'expired' } };
  const rows = (marks) => jsonLines([...marks].map((mark, id) => ({ id, ...ONE, ...OUTCOMES[mark] })));
  const gate = (replies, ...flags) =>
    kmoves(['evaluate', 'replies', '--min-score', '0.6', ...flags], {
      cwd: scratch({ replies, cases: rows('++++++') }),
    });

  test.each([[[]], [['--cases', 'cases']]])('appended retries mend the score, with %j', async (flags) => {
    expect(await gate(rows('??++++') + rows('++'), ...flags)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/malformed +failed .*\n\(all\) +8 +100.0% +\S+ +6 +0 +0 +0 +0 +2 +0 +0\n/),
    });
  });

  test('two rounds of retries pass, though most lines are failed requests', async () => {
    expect(
      await gate(rows('??????????') + rows('+++++++++?') + jsonLines([{ id: 9, ...ONE, output: '71' }])),
    ).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('11 failed requests: 11 mended by a reply to the same task.'),
    });
  });

  test("a retry that names its model mends a failure that has only its case's group", async () => {
    const cases = jsonLines([{ id: 0, ...ONE, group: 'hard' }]);
    const replies = jsonLines([
      { id: 0, error: 'expired' },
      { id: 0, output: '71', group: 'm' },
    ]);
    const { stderr } = await kmoves(['evaluate', 'replies', '--cases', 'cases', '--json'], {
      cwd: scratch({ cases, replies }),
    });
    expect(JSON.parse(stderr)).toMatchObject({
      missingReplies: 0,
      groups: { m: { failedRequests: 1, score: 1 } },
    });
  });

  test('lines that are written again neither pass the gate nor fail it', async () => {
    expect((await gate(rows('++++++------') + rows('++++++'))).code).toBe(1);
    expect((await gate(rows('????++++++') + rows('????'))).code).toBe(0);
  });

  test.each([
    ['??++++++-', [], 0, '85.7%'],
    ['??+++', [], 0, '100.0%'],
    ['???+++', [], 1, '3 replies are missing, so the score could be as low as 50.0%; send those requests again'],
    ['?', [], 1, '1 reply is missing'],
    ['?+--', [], 1, 'the score is 33.3%'],
    ['++++', ['--cases', 'cases'], 0, '2 with the reply still missing'],
    ['+++', ['--cases', 'cases'], 1, '3 replies are missing'],
  ])('--min-score on %s with %j exits %i', async (marks, flags, code, says) => {
    expect(await gate(rows(marks), ...flags)).toMatchObject({ code, stderr: expect.stringContaining(says) });
  });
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
