import { describe, expect, test } from 'vitest';
import { inChunks } from '../../../lib/batch/grading/chunks.js';
import { parseOptions } from '../../../lib/batch/options.js';
import { tasks } from '../../../lib/index.js';
import { evaluate, jsonLines } from '../../support/rows.js';
import {
  anthropic,
  bedrock,
  completion,
  converse,
  gemini,
  message,
  openai,
  RIGHT,
  responses,
  TASK,
  withId,
} from './provider-lines.js';

const graded = (rows, options) => evaluate(jsonLines(rows.map(withId)), options);
const OUT_OF_TOKENS = openai({ error: { message: 'The reply is unfinished, as max_tokens was reached.' } }, 400);
const FLAGGED = openai({ error: { code: 'invalid_prompt', message: 'The prompt was flagged.' } }, 400);
/** Each row as a task of its own. */
const apart = (rows) =>
  rows.map((row, i) => ({ ...row, custom_id: `r${i}`, digits: TASK.digits, k: TASK.k, rule: TASK.rule }));

test.each([
  ["Bedrock's Converse", converse(TASK.answer)],
  ['Anthropic on Bedrock', bedrock(anthropic(TASK.answer).result.message)],
  ['a chat model on Bedrock', bedrock(completion(TASK.answer))],
  ['Gemini', gemini(TASK.answer)],
  ['a model with phases', responses(message(TASK.answer, 'final_answer'), message('\\boxed{1}', 'commentary'))],
  ['a model that sends two messages', responses(message(TASK.answer), message(TASK.answer))],
  ['a server that gives no ending', openai(completion(TASK.answer, null))],
  ['OpenAI', openai(completion(`So it is ${TASK.answer}.`))],
  [
    'its Responses API',
    openai({
      model: 'm',
      status: 'completed',
      output: [{ type: 'reasoning' }, { type: 'message', content: [{ type: 'output_text', text: RIGHT }] }],
    }),
  ],
  ['a tool that writes numbers as text', openai(completion(RIGHT), '200')],
  ['its plain completions', openai({ model: 'm', choices: [{ text: RIGHT }] })],
  ['vLLM', { id: 'v', response: completion(RIGHT), error: null }],
  ['Anthropic', anthropic(RIGHT)],
  ['a model that also calls a tool', anthropic(`So it is ${TASK.answer}.`, 'tool_use')],
  ["Gemini's inline results", { key: undefined, metadata: { key: TASK.id }, response: gemini(RIGHT).response }],
  ['Vertex', { ...gemini(RIGHT), request: {}, status: '', processed_time: '' }],
  ['Claude on Vertex', { request: {}, status: '', response: anthropic(RIGHT).result.message }],
  ['a tool that ends with an enum', openai(completion(TASK.answer, 'FinishReason.STOP'))],
  ['a tool that ends with an object', { group: 'm', output: TASK.answer, finish_reason: { type: 'stop', matched: 2 } }],
  ['a tool that writes an empty error', { ...openai(completion(RIGHT)), error: {} }],
  ['a tool that writes a null output', { ...openai(completion(RIGHT)), output: null }],
  ['a request that broke off after its answer', openai(completion(`${RIGHT} as`, 'error'))],
  ["a team's own script", { group: 'm', output: `So it is ${RIGHT}`, error: 'retried once', finish_reason: 'stop' }],
  ['a model that was cut off after its answer', anthropic(`${RIGHT} because`, 'max_tokens')],
  ['a model whose stop sequence ate the tag', anthropic(`<answer>${TASK.answer}`, 'stop_sequence')],
])('a reply from %s is graded by its id alone', async (_, row) => {
  expect(await graded([row], { rule: 'conserved' })).toMatchObject({
    lines: [{ id: TASK.id, group: 'm', rule: 'segments', verdict: 'accepted', extracted: TASK.answer }],
    summary: { notes: [] },
  });
});

test.each([
  [{ response: null, error: { code: 'batch_expired', message: 'Too late.' } }, 'batch_expired: Too late.'],
  [openai({ error: { code: null, type: 'server_error' } }, 500), 'server_error'],
  [openai({ message: 'Bad gateway' }, 502), 'status 502: Bad gateway'],
  [{ response: { status_code: 400 }, error: 'too long' }, 'too long'],
  [
    { response: {}, error: { error: { message: 'Too long.', type: 'BadRequest', code: 400 } } },
    'BadRequest: Too long.',
  ],
  [{ result: { type: 'expired' } }, 'expired'],
  [{ result: { type: 'errored', error: { type: 'error', error: { type: 'overloaded_error' } } } }, 'overloaded_error'],
  [{ recordId: TASK.id, error: { errorCode: 429, errorMessage: 'Slow down' } }, '429: Slow down'],
  [{ key: TASK.id, response: { error: { code: 500, message: 'Internal' } } }, '500: Internal'],
  [{ key: TASK.id, error: { code: 14, message: 'Unavailable' } }, '14: Unavailable'],
  [{ key: TASK.id, request: {}, response: {}, status: 'Bad Request' }, 'Bad Request'],
  ...[{}, null, '', undefined].map((response) => [{ request: {}, response, status: 'Bad Request' }, 'Bad Request']),
  [{ request: {}, status: { code: 8, message: 'Exhausted' } }, '8: Exhausted'],
  [{ output: 'Let me', finish_reason: { type: 'abort', message: 'Shut down' } }, 'abort: Shut down'],
  [openai({ choices: [{ message: { content: '' }, error: { code: 502, message: 'Closed' } }] }), '502: Closed'],
  ...['error', 'abort', 'cancelled', 'network_error', 'insufficient_system_resource'].map((ending) => [
    openai(completion(`It is ${TASK.answer}. <answer>${TASK.answer}`, ending)),
    ending,
  ]),
  ...[
    'Rate limit reached: the token limit is 30000 per min',
    'Enqueued token limit reached for this model',
    'max_tokens: 64000 is over the most that this model allows',
    'The content_filter_service is down',
  ].map((message) => [{ error: message }, message]),
  [openai({ error: { code: 'invalid_prompt', message: 'Bad schema.' } }, 400), 'invalid_prompt: Bad schema.'],
  ...[401, 403, 429, 503].flatMap((status) =>
    ['Blocked under our content policy.', 'The token limit was reached.'].flatMap((message) => [
      [openai({ error: { code: 'denied', message } }, status), `denied: ${message}`],
      [{ recordId: TASK.id, error: { errorCode: status, errorMessage: message } }, `${status}: ${message}`],
      [{ key: TASK.id, error: { code: status, message } }, `${status}: ${message}`],
      [{ error: `APIError: Error code: ${status} - ${message}` }, `APIError: Error code: ${status} - ${message}`],
      [{ error: { status_code: status, error: { message } } }, message],
    ]),
  ),
  [{ output: null, error: 'timed out' }, 'timed out'],
  [{ id: TASK.id, error: { type: 'RateLimit' } }, 'RateLimit'],
  [{ output: 'Let me', finish_reason: 'abort' }, 'abort'],
])("failed request %# is counted as one, with the provider's message", async (row, cause) => {
  expect(await graded([row])).toMatchObject({
    lines: [
      { id: TASK.id, verdict: 'malformed', reason: `no answer: the request failed: ${cause}`, requestFailed: true },
    ],
    summary: {
      score: null,
      unanswered: 1,
      failedRequests: 1,
      notes: [expect.stringContaining('1 failed request')],
    },
  });
});

test.each([
  [openai(completion(null, 'stop', { refusal: 'No.' })), 'refused'],
  ...['length', 'repetition', 'model_length', 'a new one'].map((ending) => [
    openai(completion(`maybe ${TASK.answer}`, ending)),
    'cut off',
  ]),
  [converse(TASK.answer, 'max_tokens'), 'cut off'],
  [gemini(TASK.answer, 'MAX_TOKENS'), 'cut off'],
  [
    {
      key: TASK.id,
      response: { candidates: [{ content: { parts: [{ text: TASK.answer }] }, finish_reason: 'MAX_TOKENS' }] },
    },
    'cut off',
  ],
  [{ output: TASK.answer, finish_reason: 'length' }, 'cut off'],
  [{ output: RIGHT, finish_reason: 'content_filter' }, 'refused'],
  [gemini(RIGHT, 'FinishReason.SAFETY'), 'refused'],
  [gemini(TASK.answer, 'FINISH_REASON_UNSPECIFIED'), 'its ending is "FINISH_REASON_UNSPECIFIED"'],
  [{ output: TASK.answer, finish_reason: { type: 'paused' } }, 'its ending is "paused"'],
  [{ output: TASK.answer, finish_reason: 'Out of time.' }, 'its ending is "Out of time."'],
  [{ output: TASK.answer, finish_reason: 7 }, 'its ending is 7'],
  [{ output: '', error: 'exit code 1' }, 'empty'],
  [{ output: null, error: { code: null, message: '' } }, 'empty'],
  [anthropic(RIGHT, 'refusal'), 'refused'],
  [converse(RIGHT, 'guardrail_intervened'), 'refused'],
  [{ key: TASK.id, response: { promptFeedback: { blockReason: 'OTHER' } } }, 'refused'],
  [OUT_OF_TOKENS, 'cut off'],
  [{ error: 'The length limit was reached.' }, 'cut off'],
  [{ error: 'The output is incomplete, for its max_tokens.' }, 'cut off'],
  [FLAGGED, 'refused'],
  [openai({ error: { code: 'moderation_blocked', message: 'No.' } }, 400), 'refused'],
  [openai({ error: { code: 'invalid_prompt', message: 'Limited for safety reasons.' } }, 400), 'refused'],
  [
    { result: { type: 'errored', error: { error: { message: 'Blocked by the content filtering policy' } } } },
    'refused',
  ],
  [openai({ error: { code: 'content_filter', message: 'No.' } }, 400), 'refused'],
  [anthropic('', 'tool_use'), 'only a tool call'],
  [converse('', 'tool_use'), 'only a tool call'],
  [openai(completion(null, 'tool_calls')), 'only a tool call'],
  [openai(completion(null, 'stop', { tool_calls: [{}] })), 'only a tool call'],
  [responses({ type: 'function_call' }), 'only a tool call'],
  [
    { key: TASK.id, response: { candidates: [{ content: { parts: [{ functionCall: {} }] }, finishReason: 'STOP' }] } },
    'only a tool call',
  ],
  [anthropic(''), 'empty'],
  [converse(''), 'empty'],
  [gemini(''), 'empty'],
  [{ key: TASK.id, response: { modelVersion: 'm', usageMetadata: { promptTokenCount: 9 } } }, 'empty'],
  [{ key: TASK.id, response: { candidates: null, usage_metadata: { prompt_token_count: 9 } } }, 'empty'],
  [responses(message(RIGHT, 'commentary')), 'empty'],
])("reply %# is unanswered by the model's own doing", async (row, cause) => {
  const { lines, summary } = await graded([row]);
  expect(lines).toMatchObject([{ id: TASK.id, verdict: 'malformed', reason: expect.stringContaining(cause) }]);
  expect(lines[0]).not.toHaveProperty('requestFailed');
  expect(summary).toMatchObject({ score: 0, unanswered: 1, failedRequests: 0 });
});

test.each([
  [bedrock({ generation: RIGHT }), 'modelOutput.generation'],
  [{ id: 'request-1', response: { text: RIGHT } }, 'response.text'],
  [{ key: TASK.id, response: { text: RIGHT } }, 'response.text'],
  [{ key: TASK.id, response: { text: RIGHT, usage_metadata: {} } }, 'response.text'],
])('unknown body %# is an error, and the fields that it suggests read it', async (row, path) => {
  expect((await graded([row])).lines[0].error.message).toContain('--fields output:PATH');
  const { lines } = await graded([row, { ...row, error: { message: 'x' }, modelOutput: null, response: null }], {
    fields: `output:${path}`,
  });
  expect(lines).toMatchObject([{ verdict: 'accepted' }, { requestFailed: true }]);
});

test.each([
  [openai(completion(TASK.answer, 'length')), 'response.body.choices.0.message.content'],
  [bedrock({ generation: TASK.answer, stop_reason: 'length' }), 'modelOutput.generation'],
  [{ key: TASK.id, response: { text: TASK.answer, finish_reason: 'MAX_TOKENS', usage_metadata: {} } }, 'response.text'],
])("fields does not hide a provider's ending, in line %#", async (row, path) => {
  expect((await graded([row], { fields: `output:${path}` })).lines[0].reason).toContain('cut off');
});

test.each([
  [
    'JSON',
    jsonLines(
      [
        ['71', null, 'stop'],
        [null, 'timed out', null],
        ['71', null, 'length'],
        ['71', null, null],
      ].map(([text, why, end]) => ({ digits: '1', k: 3, text, why, end })),
    ),
  ],
  ['CSV', 'digits,k,text,why,end\n1,3,71,,stop\n1,3,,timed out,\n1,3,71,,length\n1,3,71,NA,NA\n'],
])('fields finds the error and the finish reason in %s', async (_, file) => {
  expect((await evaluate(file, { fields: 'output:text,error:why,finish_reason:end' })).summary).toMatchObject({
    score: 2 / 3,
    failedRequests: 1,
    unanswered: 2,
  });
});

test('an ending that is an object is read from a CSV cell too', async () => {
  const cells = ['"{""type"":""stop""}"', `"{'matched': 2, 'type': 'stop'}"`, `"{'type': 'length'}"`];
  const { lines } = await evaluate(
    `digits,k,output,finish_reason\n${cells.map((cell) => `1,3,71,${cell}\n`).join('')}`,
  );
  expect(lines.map(({ verdict }) => verdict)).toEqual(['accepted', 'accepted', 'malformed']);
});

test("a plain row's own status is no error", async () => {
  expect((await graded([{ status: 'to do' }])).summary).toMatchObject({ solved: 1, ignoredFields: ['status'] });
});

test.each([
  [{ status: 'ended', output: null }, {}],
  [{ status: 'success', text: null }, { fields: 'output:text' }],
  [{ status: 200, text: null }, { fields: 'output:text' }],
])("the status in a team's own log line %j is no error", async (row, options) => {
  expect((await graded([{ request: {}, ...row }], options)).summary).toMatchObject({ score: 0, failedRequests: 0 });
});

test("fields reads a tool call's arguments", async () => {
  const call = { function: { arguments: JSON.stringify({ answer: TASK.answer }) } };
  const fields = 'output:response.body.choices.0.message.tool_calls.0.function.arguments';
  const { summary } = await graded([openai(completion(null, 'tool_calls', { tool_calls: [call] }))], { fields });
  expect(summary.score).toBe(1);
});

describe('errors that name no model', () => {
  const errors = [OUT_OF_TOKENS, FLAGGED, { response: null, error: { code: 'batch_expired' } }];

  test.each([
    [{}, 'm'],
    [{ by: 'k' }, `m k=${TASK.k}`],
  ])('count under the only model, with %j', async (options, name) => {
    const { summary } = await graded(apart([...errors, openai(completion(RIGHT))]), options);
    const { total, score, interval, failedRequests } = summary;
    expect({ total, score, failedRequests }).toEqual({ total: 4, score: 1 / 3, failedRequests: 1 });
    expect(summary.groups).toEqual({ [name]: expect.objectContaining({ total, score, interval, failedRequests }) });
  });

  test('count under neither of two models', async () => {
    const { summary } = await graded([...errors, anthropic(RIGHT), { group: 'other', output: RIGHT }]);
    expect(summary).toMatchObject({ total: 5, groups: { m: { total: 1 }, other: { total: 1 } } });
  });
});

test('a note counts the replies that were cut off before their answer', async () => {
  const { summary } = await graded([
    openai(completion(RIGHT, 'length')),
    OUT_OF_TOKENS,
    openai(completion('So', 'length')),
  ]);
  expect(summary.notes[0]).toMatch(/^2 rows, from line 2 on, .* cut off .* --max-tokens/);
});

test.each([
  ['length', true],
  ['MAX_TOKENS', true],
  ['max_output_tokens', true],
  ['FinishReason.MAX_TOKENS', true],
  [{ type: 'length', length: 100 }, true],
  ['MALFORMED_FUNCTION_CALL', false],
  ['repetition', false],
])('after the ending %s, the advice to allow more tokens is %s', async (finish_reason, isGiven) => {
  const { summary } = await graded([{ output: 'So', finish_reason }]);
  expect(summary.notes.join().includes('--max-tokens')).toBe(isGiven);
});

test("a task's id makes its output prose, which marked narrows, and any other row stays exact", async () => {
  const { id, digits, k, rule, answer } = TASK;
  const file = jsonLines([
    { id, output: RIGHT },
    { id, output: `It is ${answer}.` },
    { digits, k, rule, output: RIGHT },
  ]);
  const verdicts = async (options) => (await evaluate(file, options)).lines.map(({ verdict }) => verdict);
  expect(await verdicts({})).toEqual(['accepted', 'accepted', 'malformed']);
  expect(await verdicts({ marked: true })).toEqual(['accepted', 'malformed', 'accepted']);
});

test("a provider's line with neither a reply nor an error is not solved", async () => {
  expect((await graded([{ response: null, error: null }, { response: 'oops' }])).summary).toMatchObject({
    solved: 0,
    errors: 2,
  });
});

test('notes tell of further choices, and of scored rows that no group counts', async () => {
  const body = completion('<answer>1</answer>');
  body.choices.push({ index: 1, message: { content: RIGHT } });
  const { summary } = await graded([openai(body), { error: 'expired' }, { output: '' }]);
  expect(summary.score).toBe(0);
  expect(summary.notes.join()).toMatch(/only the first was graded.*1 row had no group/);
});

test.each([
  [{ custom_id: `${TASK.id}x` }, 'fails its check'],
  [{ custom_id: TASK.id.replace('km1', 'km2') }, 'a later release'],
  [{ custom_id: 'request-7' }, '--cases'],
  [{ k: TASK.k + 1 }, 'in its id'],
])('a reply with %j is an error', async (row, cause) => {
  expect((await graded([{ ...row, output: RIGHT }])).lines[0].error.message).toContain(cause);
});

describe("a row's size comes from its real id", () => {
  const [{ id }] = tasks('dictionary-order', { n: 100_000, count: 1 });
  const json = JSON.stringify({ id });

  test.each([
    ['in a cell', { cells: { id } }, {}, [4, 4, 2]],
    ['in JSON', { json }, {}, [4, 4, 2]],
    ['with an escape', { json: json.replace('-', '\\u002d') }, {}, [4, 4, 2]],
    ['in the case that was joined to it', { case: json }, {}, [4, 4, 2]],
    ['where fields says', { json: JSON.stringify({ doc: [id] }) }, { fields: 'id:doc.0' }, [4, 4, 2]],
    ['and not from an ignored field', { json: JSON.stringify({ id: 1, note: id }) }, {}, [10]],
  ])('%s', async (_, row, options, expected) => {
    const rows = new Array(10).fill({ line: 1, ...row });
    const sizes = [];
    for await (const chunk of inChunks([rows], { rows: 100, characters: 400_000 }, options)) sizes.push(chunk.length);
    expect(sizes).toEqual(expected);
  });
});

describe('fields', () => {
  test('finds each by dotted path or dotted key, and names a path that no row has', async () => {
    const row = { doc: { word: 'ba', k: 2 }, resps: [['ab']], 'run.name': 'm', output: 'stale' };
    const fields = 's:doc.word,k:doc.k,output:resps.0.0,group:run.name,id:doc.constructor';
    expect(await evaluate(jsonLines([row]), { fields })).toMatchObject({
      lines: [{ id: null, group: 'm', verdict: 'accepted' }],
      summary: {
        notes: ['warning: no row has doc.constructor, which fields gives for id.', 'Ignored fields: output.'],
      },
    });
  });

  test("audits a sheet's own answers, by column", async () => {
    const sheet = 'Title\nWord;Budget;Answer;output\nba;2;ab;x\nba;1;ab;x\n';
    expect(await evaluate(sheet, { fields: 's:word,k:Budget,output:answer' })).toMatchObject({
      lines: [{ verdict: 'accepted' }, { verdict: 'too_many_moves' }],
      summary: { ignoredFields: ['column output'] },
    });
  });

  test.each([
    ['JSON', jsonLines([{ input: 'Which is largest?', meta: { digits: '41' }, k: 1, output: '71' }])],
    ['CSV', 'input,meta.digits,k,output\nWhich is largest?,41,1,71\n'],
  ])('wins over a prompt in input, in %s', async (_, file) => {
    expect(await evaluate(file, { fields: 'digits:meta.digits' })).toMatchObject({
      lines: [{ verdict: 'accepted' }],
      summary: { ignoredFields: ['input'] },
    });
  });

  test('a sheet of task ids and outputs needs none', async () => {
    expect((await evaluate(`id,output\n${TASK.id},${TASK.answer}\n`)).summary.score).toBe(1);
  });

  test.each([
    ['output', 'FIELD:PATH'],
    ['answer:output', 'unknown field "answer"'],
    ['k:a,k:b', 'k twice'],
  ])('%s is refused', (fields, cause) => {
    expect(() => parseOptions(`fields=${fields}`)).toThrow(cause);
  });
});
