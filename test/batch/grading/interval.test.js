import { expect, test } from 'vitest';
import { enter } from '../../../lib/batch/grading/ledger.js';
import { addUp } from '../../../lib/batch/grading/tally.js';
import { scoreTasks } from '../../../lib/batch/grading/task-count.js';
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

test.each([
  ['cases that cannot be read', ['m'], { k: -1 }],
  ['ungradable lines that name no model', ['a', 'b'], { group: undefined, output: true }],
])('the samples of %s agree, as those of wrong replies do', async (_, groups, fault) => {
  const random = seededRandom('strays');
  const rows = groups.flatMap((group) => replies(100, 8, (id) => id >= 20 && random.between(0, 9) > 0, group));
  const withStrays = rows.map((row, i) => (i % 100 < 20 ? { ...row, ...fault } : row));
  expect((await summaryOf(withStrays)).interval).toEqual(about((await summaryOf(rows)).interval));
});

test('rows with no id are independent, beside tasks whose replies agree', async () => {
  const loose = replies(200, 1, (id) => id % 2 === 0).map((row) => ({ ...row, id: undefined }));
  const { interval } = await summaryOf([...replies(100, 2, (id) => id % 2 === 0), ...loose]);
  // Half of the weight has the variance of 100 rows, and half that of 200.
  expect(interval).toEqual(about(wilsonInterval(400 / 3, 800 / 3), 3));
});

test('it does not depend on how the file is cut', async () => {
  const random = seededRandom('cut');
  const rows = replies(2500, 3, (id) => random.between(0, 9) < id % 10);
  const [fine, whole] = [await summaryOf(rows, 3000), await summaryOf(rows, 1 << 24)];
  expect(fine.interval).toEqual(whole.interval);
  expect(width(whole.interval) / width(wilsonInterval(whole.verdicts.accepted, 7500))).toBeGreaterThan(1.2);
});

test.each([
  ['8 replies each', () => 8],
  ['1 to 16 replies', (random) => random.between(1, 16)],
])('it holds the true score in about 95%% of runs, where tasks of %s differ in how hard they are', (_, repliesOf) => {
  const random = seededRandom('coverage');
  let held = 0;
  for (let run = 0; run < 400; run++) {
    const subtotal = { ...addUp([]), replies: [], failures: [] };
    for (let task = 0; task < 100; task++) {
      const chance = random.between(0, 100);
      for (let left = repliesOf(random); left > 0; left--) {
        const isRight = random.between(0, 99) < chance;
        enter(subtotal, task, isRight ? 'right' : 'wrong');
        subtotal.total++;
        subtotal.verdicts.accepted += isRight;
      }
    }
    const { shares, designEffect } = scoreTasks([subtotal]);
    const [low, high] = wilsonInterval(shares.sum / designEffect, shares.count / designEffect);
    if (low < 0.5 && 0.5 < high) held++;
  }
  expect(held / 400).toBeGreaterThan(0.92);
  expect(held / 400).toBeLessThan(0.98);
});

test('one task that is repeated very often among many still counts once', async () => {
  const { interval } = await summaryOf([...replies(5000, 1, (id) => id % 2 === 0), ...replies(1, 5000, () => true)]);
  expect(interval).toEqual(about(wilsonInterval(2500, 5000)));
});

test('the hashes tell many ids apart', () => {
  const ids = Array.from({ length: 300_000 }, (_, i) => `row-${i}`);
  expect(new Set(ids.map((id) => hashOf(id))).size).toBe(ids.length);
  // The same characters, parted elsewhere.
  const pairs = ids.map((_, i) => [String(i % 1000), String(Math.floor(i / 1000))]);
  expect(new Set(pairs.map((pair) => hashOf(...pair))).size).toBe(pairs.length);
});
