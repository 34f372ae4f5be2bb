import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate, jsonLines } from '../../support/rows.js';

const OUTCOMES = { right: { output: '71' }, wrong: { output: '1' }, failed: { error: 'expired' } };
const rowOf = ({ outcome, ...labels }) => ({ digits: '1', k: 3, ...labels, ...OUTCOMES[outcome] });

test('a failed request is missing unless some reply has its id, however the file is ordered, grouped and cut', async () => {
  const row = fc.record({
    id: fc.oneof(fc.nat(6), fc.nat(6).map(String), fc.constant(undefined)),
    group: fc.constantFrom('a', 'b', undefined),
    outcome: fc.constantFrom('right', 'wrong', 'failed', 'failed'),
  });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 20 }), async (rows) => {
    const failed = rows.filter(({ outcome }) => outcome === 'failed');
    const isMended = ({ id }) =>
      id !== undefined && rows.some((other) => other.outcome !== 'failed' && String(other.id) === String(id));
    // Padding makes the rows arrive in several pieces.
    const file = jsonLines(rows.map(rowOf)).replaceAll('\n', `${' '.repeat(20_000)}\n`);
    expect((await evaluate(file)).summary).toMatchObject({
      failedRequests: failed.length,
      missingReplies: failed.filter((each) => !isMended(each)).length,
    });
  });
  await fc.assert(property, { numRuns: 100 });
});

test('the note tells mended failures from missing replies', async () => {
  const rows = ['failed', 'failed', 'right']
    .map((outcome) => ({ id: 1, outcome }))
    .concat({ id: 2, outcome: 'failed' });
  expect((await evaluate(jsonLines(rows.map(rowOf)))).summary.notes).toEqual([
    'The score leaves out 3 failed requests: 2 mended by a reply with the same id, and 1 with the reply still missing.',
  ]);
});
