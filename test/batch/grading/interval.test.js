import { expect, test } from 'vitest';
import { designEffect, enter } from '../../../lib/batch/grading/ledger.js';
import { seededRandom } from '../../../lib/cases/random.js';
import { hashOf } from '../../../lib/support/hash.js';
import { wilsonInterval } from '../../../lib/support/proportion.js';
import { evaluate, jsonLines } from '../../support/rows.js';

/** `rounds` replies to each of `ids` tasks, one round after another. */
const replies = (ids, rounds, isRight, group) =>
  Array.from({ length: ids * rounds }, (_, i) => ({
    id: `task-${i % ids}`,
    digits: '1',
    k: 3,
    output: isRight(i % ids) ? '71' : '1',
    group,
  }));
const summaryOf = async (rows, pieceSize) => (await evaluate(jsonLines(rows), {}, pieceSize)).summary;
const about = (interval, digits = 9) => interval.map((end) => expect.closeTo(end, digits));
const width = ([low, high]) => high - low;

test.each([35, 50, 0])('50 tasks, %i of them always right and the rest never, count as 50 rows', async (right) => {
  const figures = { interval: about(wilsonInterval(right, 50)) };
  const summary = await summaryOf(replies(50, 16, (id) => id < right, 'm'));
  expect(summary).toMatchObject({ ...figures, groups: { m: figures }, problems: { 'matchstick-number': figures } });
});

test('a task that two groups answer is repeated among all rows, and in neither group', async () => {
  const summary = await summaryOf(['a', 'b'].flatMap((group) => replies(50, 1, (id) => id < 35, group)));
  expect(summary.interval).toEqual(about(wilsonInterval(35, 50)));
  expect(summary.groups.a.interval).toEqual(wilsonInterval(35, 50));
});

test("without repeats it is exactly Wilson's, also beside rows with no id and failed requests", async () => {
  const rows = replies(3000, 1, (id) => id % 3 > 0);
  const others = rows.slice(0, 300).flatMap((row) => [
    { ...row, id: undefined },
    { ...row, output: null, error: 'expired' },
  ]);
  expect((await summaryOf([...rows, ...others])).interval).toEqual(wilsonInterval(2200, 3300));
});

test('samples that are independent stay about as narrow', async () => {
  const random = seededRandom('independent');
  const { interval, verdicts } = await summaryOf(replies(200, 16, () => random.between(0, 9) < 7));
  expect(width(interval) / width(wilsonInterval(verdicts.accepted, 3200))).toBeLessThan(1.1);
});

test('it does not depend on how the file is cut', async () => {
  const random = seededRandom('cut');
  const rows = replies(2500, 3, (id) => random.between(0, 9) < id % 10);
  const [fine, whole] = [await summaryOf(rows, 3000), await summaryOf(rows, 1 << 24)];
  expect(fine.interval).toEqual(whole.interval);
  expect(width(whole.interval) / width(wilsonInterval(whole.verdicts.accepted, 7500))).toBeGreaterThan(1.2);
});

test('it holds the true score in about 95% of runs, where tasks differ in how hard they are', () => {
  const random = seededRandom('coverage');
  let held = 0;
  for (let run = 0; run < 400; run++) {
    const ledger = { replies: [], failures: [] };
    let right = 0;
    for (let row = 0, chance; row < 100 * 8; row++) {
      if (row % 8 === 0) chance = random.between(0, 100);
      const isRight = random.between(0, 99) < chance;
      enter(ledger, String(row >> 3), isRight ? 'right' : 'wrong');
      right += isRight;
    }
    const effect = designEffect([ledger], 800);
    const [low, high] = wilsonInterval(right / effect, 800 / effect);
    if (low < 0.5 && 0.5 < high) held++;
  }
  expect(held / 400).toBeGreaterThan(0.92);
  expect(held / 400).toBeLessThan(0.98);
});

test('one id that is repeated very often among many widens it', async () => {
  const { interval } = await summaryOf([...replies(5000, 1, (id) => id % 2 > 0), ...replies(1, 5000, () => true)]);
  expect(width(interval) / width(wilsonInterval(7500, 10_000))).toBeGreaterThan(20);
});

test('the hashes tell many ids apart', () => {
  const ids = Array.from({ length: 300_000 }, (_, i) => `row-${i}`);
  expect(new Set(ids.map(hashOf)).size).toBe(ids.length);
});
