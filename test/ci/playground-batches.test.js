import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tasks } from '../../lib/index.js';
import { MARKUP, usePlayground } from '../support/playground.js';
import { until } from '../support/processes.js';
import { hold } from '../support/proxy.js';
import { jsonLines } from '../support/rows.js';

const ui = usePlayground();
const { open, drop, texts, hasText, eventually, click } = ui;
const ONE = { digits: '1', k: 3 };
const holdWorkers = () => hold(ui.stack.proxies.worker, () => true);

test('a batch outlives a reload and failed polls, and ends with its notes and its score in view', async () => {
  const page = await open();
  const gate = holdWorkers();
  await drop({
    [MARKUP]: jsonLines([{ ...ONE, output: '71', group: MARKUP }, ...new Array(99).fill({ ...ONE, k: MARKUP })]),
  });
  await texts('#batch-status').toEqual(['running: 0 of 100 rows']);
  await page.reload();
  await texts('#batch-name').toEqual([MARKUP]);

  await page.context().setOffline(true);
  await hasText('#batch-status', 'Still trying');
  await click('Cancel the batch');
  await hasText('#batch-error', 'Could not cancel');
  await page.context().setOffline(false);
  gate.open();
  await texts('.chart h3').toEqual(['All rows', MARKUP]);
  await hasText('.chart li:first-child', 'score 1.0% · 1 of 100 · 95% interval 0.1–5.5%1 accepted99 errors');
  await hasText('#summary > :first-child', '99 rows could not be evaluated');
  expect((await page.locator('.figure').first().boundingBox()).y).toBeLessThan(page.viewportSize().height);
});

test("each of several files becomes a batch, and the list and Back find them and the inbox's again", async () => {
  writeFileSync(join(ui.stack.folder, 'inbox', 'nightly'), jsonLines([ONE]));
  await until(() => existsSync(join(ui.stack.folder, 'outbox', 'nightly.summary.json')));
  const page = await open();
  await drop({ first: jsonLines([ONE]), 'notes.txt': 'no rows here' });
  await hasText('#batch-error', 'neither JSON nor CSV');
  await page.fill('#text', '4711');
  await page.getByRole('link', { name: 'nightly' }).click();
  await texts('#batch-name').toEqual(['nightly']);
  expect(await page.inputValue('#text')).toBe('4711');
  await page.goBack();
  await texts('#batch-name').toEqual(['notes.txt']);
  await page.getByRole('link', { name: 'first' }).click();
  await texts('#batch-status').toEqual(['completed: 1 of 1 row']);
});

test('an upload can be cancelled, and so can a batch', async () => {
  await open();
  const upload = hold(ui.stack.proxies.batches, ({ action }) => action === 's3:PutObject');
  await drop({ slow: jsonLines([ONE]) });
  await upload.reached;
  await drop({ second: jsonLines([ONE]) });
  await texts('#upload-status').toEqual(['Uploading slow… Then: second.']);
  await click('Cancel the upload');
  await texts('#upload-status').toEqual(['Cancelled: slow, second.']);
  ui.stack.proxies.batches.release();

  holdWorkers();
  await drop({ unwanted: jsonLines([ONE]) });
  await click('Cancel the batch');
  await hasText('#batch-status', 'cancelled');
});

test('the sample is graded whichever tab is open, and again with other options, even after a reload', async () => {
  const page = await open('#problem=dictionary-order');
  await click('Grade a sample');
  await texts('.figure').toEqual(['66.6%', '100.0%', '33.3%']);
  await page.reload();
  await hasText('#batch-options', 'Graded with: no options.');
  await page.check('#option-extract');
  await page.selectOption('#option-rule', 'statement');
  await click('Grade sample.csv again with rule statement, extract');
  await texts('.figure').toEqual(['83.3%', '100.0%', '66.6%']);
  await hasText('#batch-options', 'Graded with: rule statement, extract.');
});

test('rejected rows are paged and filtered, from only the part of the file that is needed', async () => {
  const page = await open();
  let fetched = 0;
  page.on('response', (reply) => {
    if (reply.url().includes('/results.jsonl')) fetched += Number(reply.headers()['content-length']);
  });
  const rows = Array.from({ length: 50_000 }, (_, id) => ({ id, ...ONE, output: id % 2 ? '71' : '1', group: 'most' }));
  await drop({ rows: jsonLines([...rows, { ...ONE, output: '711', group: 'last' }]) });
  await texts('#rows-status').toEqual(['1 to 20 of 25,001']);
  await click('Next rows');
  await hasText('#rows li:first-child', 'not_optimalline 41 · id 40 · mostreachable in 0 moves');
  await click('Previous rows');
  await hasText('#rows li:first-child', 'line 1 ');
  expect(fetched).toBeLessThan(2_000_000);

  await page.selectOption('#group-filter', 'last');
  await hasText('#rows li', 'too_many_movesline 50,001');
  await page.selectOption('#verdict-filter', 'not_optimal');
  await texts('#rows-status').toEqual(['No such rows.']);
});

test("a task's row opens its case, with its output judged", async () => {
  const [{ id, digits, k }] = tasks('matchstick-number', { rule: 'segments', count: 1 });
  const page = await open();
  await page.check('#option-marked');
  await drop({ replies: jsonLines([{ id, output: `Answer: ${digits}` }]) });
  await click('Open the case');
  await eventually(ui.fields).toEqual([digits, String(k)]);
  await hasText('#verdict', 'not_optimal');
  expect(await page.inputValue('#rule')).toBe('segments');
});

test('the results are fetched by a new link at the click, and are named after their source', async () => {
  const page = await open();
  await drop({ "zoë's night.csv": 'digits,k\n1,3\n' });
  await hasText('.chart li', 'no score');
  const asked = page.waitForRequest(/\/v1\/batches\/\w+$/);
  const { name, path } = await ui.downloadBy('Download the results');
  await asked;
  expect([name, JSON.parse(readFileSync(path)).answer]).toEqual(["zoë's night.csv.results.jsonl", '71']);
});

test('a server without keys does not call a key accepted', async () => {
  const page = await open();
  await click('API key');
  await page.fill('#key', 'anything');
  await texts('#key-state').toEqual(['This server uses no keys.']);
});

test.each(['light', 'dark'])('in %s mode, a batch with long names passes axe and fits a phone', async (colorScheme) => {
  await open('', { viewport: { width: 390, height: 700 }, colorScheme, reducedMotion: 'reduce' });
  const long = 'x'.repeat(200);
  await drop({
    [long]: jsonLines(['71', '1', '711', '', {}].map((output) => ({ ...ONE, id: long, group: long, output }))),
  });
  await texts('#rows-status').toEqual(['1 to 4 of 4']);
  await ui.page.check('#option-extract');
  await ui.expectAccessible();
});
