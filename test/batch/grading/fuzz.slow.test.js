import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate, jsonLines } from '../../support/rows.js';
import { anthropic, completion, converse, gemini, message, openai, RIGHT, TASK, withId } from './provider-lines.js';

test('any JSON value, in any field that is read, gives one line', async () => {
  const rows = [
    {
      id: 1,
      group: 'a',
      problem: 'matchstick-number',
      rule: 'segments',
      strict: true,
      input: '41 1',
      digits: '41',
      n: 2,
      k: 1,
      output: [{ text: '7', repeat: 2 }],
    },
    { id: 1, s: 'ba', k: 2, output: 'ab', error: { message: 'm' }, finish_reason: 'error' },
    { key: TASK.id, response: {}, status: 's' },
    openai({ ...completion(RIGHT, 'stop', { refusal: null }), error: null }),
    openai({ status: 'incomplete', incomplete_details: { reason: 'x' }, output: [message(RIGHT, 'final_answer')] }),
    { response: { status_code: 400 }, error: { error: { code: 1, type: 't', message: 'm' } } },
    { result: { type: 'errored', error: { type: 't' } } },
    { recordId: TASK.id, error: { errorCode: 1, errorMessage: 'm' } },
    { key: TASK.id, response: { promptFeedback: { blockReason: 'x' } } },
    anthropic(RIGHT),
    converse(RIGHT),
    gemini(RIGHT),
  ].map(withId);
  /** Each copy of `value` in which one field, at any depth, is `odd`. */
  const variants = (value, odd) =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([name, inner]) =>
      [odd, ...variants(inner, odd)].map((changed) => Object.assign(structuredClone(value), { [name]: changed })),
    );
  const unprintable = { toString: 1, valueOf: 1 };
  await fc.assert(
    fc.asyncProperty(fc.jsonValue({ maxDepth: 2 }), async (odd) => {
      const file = rows.flatMap((row) => variants(row, odd));
      for (const options of [{}, { by: 'k', fields: 'group:error.error.type,k:k' }]) {
        const { lines } = await evaluate(jsonLines(file), options);
        expect(lines.map(({ line }) => line)).toEqual(file.map((_, i) => i + 1));
      }
    }),
    { numRuns: 60, examples: [[unprintable], [[unprintable]], [null], [[null]]] },
  );
});
