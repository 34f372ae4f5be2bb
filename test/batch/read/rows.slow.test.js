import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRows } from '../../../lib/batch/read/rows.js';
import { evaluate, inPieces } from '../../support/rows.js';

test('CSV gives the same rows, or the same failure, however its bytes arrive', async () => {
  const body = fc.string({
    unit: fc.constantFrom('ba', '2', ',', ',', ' ', '"', '"""', '\\', 'é', '\n', '\r', '\r\n', 'ba,2,ab\n'),
    maxLength: 30,
    size: 'max',
  });
  // The first 64 KiB reach the splitter whole, so the rows of interest come after them.
  const head = Buffer.from(`s,k,output\na,0,${'a'.repeat(1 << 16)}\n`);
  async function rowsOf(text, pieceSize) {
    async function* file() {
      yield head;
      yield* inPieces(Buffer.from(text), pieceSize);
    }
    const rows = [];
    for await (const some of readRows(file())) rows.push(...some);
    return rows.slice(1);
  }
  await fc.assert(
    fc.asyncProperty(body, fc.integer({ min: 1, max: 5 }), async (text, pieceSize) => {
      expect(await rowsOf(text, pieceSize).catch(String)).toEqual(await rowsOf(text, 1000).catch(String));
    }),
    { numRuns: 200 },
  );
});

test('a cell of millions of quotes, after a space, is a row that is too large', async () => {
  const { lines } = await evaluate(`s,k,output\nba,2, "${'a""'.repeat(5_000_000)}"\nba,2,ab\n`);
  expect(lines).toMatchObject([{ error: { code: 'too_large' } }, { verdict: 'accepted' }]);
});
