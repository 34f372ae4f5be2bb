// Every parser gets valid input with random damage. The outcome is a named error or a right answer.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createApp } from '../../lib/http/app.js';
import { problemRoutes } from '../../lib/http/problem-routes.js';
import { check, KmovesError, solve } from '../../lib/index.js';
import { matchstickNumber } from '../../lib/problems/matchstick-number/index.js';
import { attempt } from '../../lib/support/errors.js';
import { contestMethod } from '../problems/dictionary-order/twins.js';
import { evaluate, jsonLines } from '../support/rows.js';

const SPLINTERS = [...'{}[]",;:\\\t\r\n -.e0a9\0é\ufeff\u00a0\ud800', 'null', '1e999', '__proto__', '\r\n', '""'];

function damaged(...originals) {
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', ...SPLINTERS));
  return fc.tuple(fc.constantFrom(...originals), fc.array(edit, { maxLength: 4 })).map(([original, edits]) =>
    edits.reduce((text, [draw, cut, insert]) => {
      const at = draw % (text.length + 1);
      return text.slice(0, at) + insert + text.slice(at + cut);
    }, original),
  );
}

function expectNamedError(error) {
  expect(error).toBeInstanceOf(KmovesError);
  expect(error.code).toMatch(/^(invalid_input|too_large)$/);
  expect(error.message).toMatch(/^\P{C}{5,300}$/u);
}

test('contest text', () => {
  fc.assert(
    fc.property(damaged('7 2\natcoder\n', '10 3 helloworld'), (text) => {
      const [n, k, s, ...more] = text.trim().split(/\s+/);
      const isValid = more.length === 0 && /^\d+ \d+ [a-z]+$/.test(`${n} ${k} ${s ?? ''}`) && Number(n) === s.length;
      const outcome = attempt(() => solve('dictionary-order', text));
      if (isValid) expect(outcome.answer).toBe(contestMethod(s, Number(k)));
      else expectNamedError(outcome);
    }),
    { numRuns: 5000 },
  );
});

test('JSON cases', () => {
  const fields = fc.dictionary(
    fc.constantFrom('s', 'k', 'n', 'rule', 'strict'),
    fc.oneof(fc.jsonValue(), fc.constantFrom('ba', 2, '2')),
  );
  fc.assert(
    fc.property(
      fc.oneof(
        damaged('{"s":"atcoder","k":2,"n":7}'),
        fields.map((each) => JSON.stringify(each)),
      ),
      (text) => {
        const outcome = attempt(() => solve('dictionary-order', text));
        if (outcome instanceof Error) return expectNamedError(outcome);
        const { s, k } = JSON.parse(text.trim());
        expect(outcome.answer).toBe(contestMethod(s, Number(k)));
      },
    ),
    { numRuns: 5000 },
  );
});

test('runs', () => {
  const repeat = fc.oneof(fc.nat(3), fc.constantFrom(-1, 0.5, 1e11, 1e15, 1e300, '2', null));
  const runs = fc.array(fc.record({ text: fc.constantFrom('', '1', '7', '71', ' ', 'x', 7), repeat }), {
    maxLength: 4,
  });
  fc.assert(
    fc.property(fc.oneof(runs, fc.jsonValue()), (output) => {
      const outcome = attempt(() => check('matchstick-number', '1 5 1', output));
      if (outcome instanceof Error) return expectNamedError(outcome);
      const written = Array.isArray(output)
        ? output.map((run) => run.text.repeat(Math.min(run.repeat, 9))).join('')
        : String(output);
      expect(outcome.verdict === 'accepted').toBe(written.trim() === '711');
    }),
    { numRuns: 5000 },
  );
});

test('requests', async () => {
  const telemetry = { info() {}, count() {}, error: (_, error) => expect.unreachable(error.stack) };
  const app = createApp(problemRoutes(matchstickNumber, undefined, telemetry), telemetry);
  const body = fc.oneof(
    fc.uint8Array(),
    damaged('3 2\n508', '{"digits":"508","k":2,"output":[{"text":"1","repeat":2}]}'),
  );
  const action = fc.constantFrom('solve', 'check', 'explain');
  await fc.assert(
    fc.asyncProperty(
      action,
      body,
      damaged('', 'rule=segments'),
      damaged('text/plain;q=0.9'),
      async (name, bytes, query, accept) => {
        const headers = { accept, 'content-type': 'application/x-www-form-urlencoded' };
        const reply = await app({
          method: 'POST',
          path: `/v1/matchstick-number/${name}`,
          query,
          headers,
          body: Buffer.from(bytes),
        });
        expect([200, 400, 406, 413]).toContain(reply.status);
      },
    ),
    { numRuns: 3000 },
  );
});

test('rows, however the bytes are cut', async () => {
  const rows = [1, 2, 3].map((k) => ({ id: 'é', problem: 'dictionary-order', input: `4 ${k}\ndcba` }));
  const csv = `Title\r\nid;problem;input\r\n${rows.map((row) => `é;${row.problem};"${row.input}"\r\n`).join('')}`;
  const files = fc.oneof(
    fc.uint8Array(),
    damaged(jsonLines(rows), JSON.stringify(rows), JSON.stringify(rows, null, 1), csv),
  );
  await fc.assert(
    fc.asyncProperty(files, fc.integer({ min: 1, max: 40 }), async (file, pieceSize) => {
      const whole = await evaluate(file).catch((error) => error);
      expect(await evaluate(file, {}, pieceSize).catch((error) => error)).toEqual(whole);
      if (whole instanceof Error) return expectNamedError(whole);
      const { total, solved, errors } = whole.summary;
      expect({ lines: whole.lines.length, counted: solved + errors }).toEqual({ lines: total, counted: total });
      for (const { error, answer, k } of whole.lines) {
        // Damage may change a letter, and leave a valid case.
        if (!error && [...answer].sort().join('') === 'abcd') expect(answer).toBe(contestMethod('dcba', k));
      }
    }),
    { numRuns: 2000 },
  );
});

test('long files, with rows that straddle the pieces', async () => {
  const row = fc.record({
    id: fc.string({ unit: fc.constantFrom(...'a"\\,;\n\r[]{}é😀'), maxLength: 30 }),
    k: fc.nat(9),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { minLength: 5, maxLength: 30 }),
      fc.integer({ min: 1, max: 64 }),
      async (tail, pieceSize) => {
        // The first 64 KiB reach a splitter whole, so the rows of interest come after a long one.
        const rows = [{ id: '', k: 0, s: 'a'.repeat(66_000) }, ...tail].map((each) => ({
          s: 'ba',
          ...each,
          id: `<${each.id}>`,
        }));
        const csv = `id,s,k\r\n${rows.map(({ id, s, k }) => `"${id.replaceAll('"', '""')}",${s},${k}\r\n`).join('')}`;
        for (const file of [jsonLines(rows), JSON.stringify(rows, null, 1), csv]) {
          const { lines } = await evaluate(file, { problem: 'dictionary-order' }, pieceSize + 16);
          // A line end in a cell reads the same whichever system saved the file. JSON escapes its own.
          const asRead = (id) => (file === csv ? id.replace(/\r\n?/g, '\n') : id);
          expect(lines.map(({ id, k }) => [id, k])).toEqual(rows.map(({ id, k }) => [asRead(id), k]));
        }
      },
    ),
    { numRuns: 30 },
  );
});
