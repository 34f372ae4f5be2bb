import { existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tasks } from '../../lib/index.js';
import { MARKUP, usePlayground } from '../support/playground.js';
import { until } from '../support/processes.js';
import { hold } from '../support/proxy.js';
import { jsonLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';
import { client } from '../support/stack.js';

const ui = usePlayground();
const { open, drop, texts, hasText, eventually, click } = ui;
const ONE = { digits: '1', k: 3 };
const api = client(() => ui.stack.url);
const namesOfBatches = async () => (await api.get('/v1/batches')).json.batches.map(({ name }) => name);
const isStart = (url) => url.pathname === '/v1/batches' && url.searchParams.has('upload');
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
  await hasText('#action-error', 'Could not cancel');
  await page.context().setOffline(false);
  gate.open();
  await texts('.chart h3').toEqual(['All rows', MARKUP]);
  await hasText('.chart li:first-child', 'score 1.0% · 1 of 100 · 95% interval 0.1–5.5%1 accepted99 errors');
  await hasText('#summary > :first-child', '99 rows could not be evaluated');
  expect((await page.locator('.figure').first().boundingBox()).y).toBeLessThan(page.viewportSize().height);
});

test('where tasks repeat, the score stands beside their number, and not beside a share of rows', async () => {
  await open();
  await drop({ repeats: jsonLines([1, 1, 1, 2].map((id) => ({ ...ONE, id, output: id === 1 ? '71' : '1' }))) });
  await hasText('.chart li:first-child', 'score 50.0% · the mean of 2 tasks · 95% interval');
});

test("each of several files becomes a batch, and the list and Back find them and the inbox's again", async () => {
  writeFileSync(join(ui.stack.folder, 'inbox', 'nightly'), jsonLines([ONE]));
  await until(() => existsSync(join(ui.stack.folder, 'outbox', 'nightly.summary.json')));
  const page = await open();
  await drop({ first: jsonLines([ONE]), 'notes.txt': 'no rows here' });
  await hasText('#batch-error', 'neither JSON nor CSV');
  await page.getByText('Dictionary order').click();
  await page.fill('#text', 'mine');
  await page.getByRole('link', { name: 'nightly' }).click();
  await texts('#batch-name').toEqual(['nightly']);
  await page.reload();
  await texts('#batch-name').toEqual(['nightly']);
  expect(await page.inputValue('#text')).toBe('mine');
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
  await texts('#files p').toEqual(['slow: uploading…', 'second: waiting…']);
  await click('Cancel the upload');
  await texts('#files p').toEqual(['slow: cancelled', 'second: cancelled']);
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
  await page.click('#regrading summary');
  await ui.option('extract', '#regrading').check();
  await ui.option('rule', '#regrading').selectOption('statement');
  await page.dblclick('#regrade');
  await texts('.figure').toEqual(['83.3%', '100.0%', '66.6%']);
  await hasText('#batch-options', 'Graded with: rule statement, extract.');
  await texts('#recent li:has-text("sample.csv")').toEqual([
    expect.stringContaining('score 83.3% · 6 rows · rule statement, extract · '),
    expect.stringContaining('score 66.6% · 6 rows · no options · '),
  ]);
});

test("a file is graded with the options that were chosen for files, and not with the open batch's", async () => {
  const rows = 'digits,k,output\n508,2,1505\n';
  const { id } = await api.ended((await api.post('/v1/batches?rule=segments&name=old', rows)).json.id);
  const page = await open();
  await ui.option('strict').check();
  await page.evaluate((batch) => location.assign(`#batch=${batch}`), id);
  await texts('.figure').toEqual(['100.0%']);
  await drop({ new: rows });
  await texts('#batch-name, #batch-options, .figure').toEqual(['new', 'Graded with: strict.', '0.0%']);
});

test('grading again is offered only while the rows are there', async () => {
  const page = await open(`#batch=${(await api.post('/v1/batches', jsonLines([ONE]))).json.id}`);
  await hasText('#batch-status', 'completed');
  expect(await page.isVisible('#regrading')).toBe(false);

  const file = join(ui.stack.folder, 'inbox', 'changing');
  writeFileSync(file, jsonLines([ONE]));
  await page.getByRole('link', { name: 'changing' }).click();
  await eventually(() => page.isVisible('#regrading')).toBe(true);
  writeFileSync(file, jsonLines([ONE, ONE]));
  await eventually(() => page.isVisible('#regrading')).toBe(false);
});

test('the recent list follows a running batch and a new inbox file, and reaches older batches', async () => {
  const gate = holdWorkers();
  for (let i = 0; i < 9; i++) await api.post(`/v1/batches?name=run-${i}`, 'digits,k,output\n1,3,71\n');
  await open();
  await hasText('#recent li:first-child', 'run-8running');
  ui.stack.proxies.worker.intercept = undefined;
  gate.open();
  await hasText('#recent li:first-child', 'run-8score 100.0%');
  await click('Show older ones');
  await texts('#recent a').toContain('run-0');
  writeFileSync(join(ui.stack.folder, 'inbox', 'later'), jsonLines([ONE]));
  await hasText('#recent li:first-child', 'latercompleted · 1 row · no options · inbox');
  await texts('#recent a').toContain('run-0');
});

test('a batch is deleted only once that is confirmed', async () => {
  const page = await open();
  await drop({ doomed: jsonLines([ONE]) });
  await hasText('#batch-status', 'completed');
  const asked = [];
  page.on('dialog', (dialog) => (asked.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept()));
  await click('Delete the batch');
  expect(await namesOfBatches()).toContain('doomed');
  await click('Delete the batch');
  await eventually(() => page.isVisible('#batch')).toBe(false);
  await texts('#recent a').not.toContain('doomed');
  expect(await namesOfBatches()).not.toContain('doomed');
  expect(asked).toEqual(new Array(2).fill('Delete doomed and its results? This cannot be undone.'));
});

test('an upload that is cancelled while its batch is being made leaves no batch', async () => {
  const page = await open();
  const gate = hold(ui.stack.proxies.batches, ({ operation }) => operation === 'PutItem');
  await drop({ 'last moment': jsonLines([ONE]) });
  await gate.reached;
  await click('Cancel the upload');
  await texts('#files p').toEqual(['last moment: cancelling…']);
  gate.open();
  await texts('#files p').toEqual(['last moment: cancelled']);
  expect(await namesOfBatches()).not.toContain('last moment');
  expect(await page.isVisible('#batch')).toBe(false);
});

test("a bad file's failure is in view, though a good file that came with it is graded last", async () => {
  await open();
  await drop({ 'bad.txt': 'no rows here', good: jsonLines([ONE]) });
  await texts('#batch-name, #batch-status').toEqual(['good', 'completed: 1 of 1 row']);
  await hasText('#files .error', 'bad.txt: the file is neither JSON nor CSV');
  expect(await ui.isInView('#files .error')).toBe(true);
});

test('groups are in numeric order, in the chart and in the filter', async () => {
  await open();
  await drop({ sizes: jsonLines(['n=10', 'n=9', 'n=100'].map((group) => ({ ...ONE, output: '1', group }))) });
  await texts('.chart h3').toEqual(['All rows', 'n=9', 'n=10', 'n=100']);
  await texts('#group-filter option').toEqual(['any group', 'n=9', 'n=10', 'n=100']);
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

test("a task's row opens its case, with its own rule and output and never another row's", async () => {
  const [{ id, digits, k }] = tasks('matchstick-number', { rule: 'segments', count: 1 });
  const page = await open();
  await ui.option('marked').check();
  await drop({ replies: jsonLines([{ id, output: `Answer: ${digits}` }]) });
  await click('Open the case');
  await eventually(ui.fields).toEqual({ text: digits, k: String(k) });
  await hasText('#verdict', 'not_optimal');
  expect(await page.inputValue('#rule')).toBe('segments');

  const [other] = tasks('matchstick-number', { rule: 'conserved', count: 1 });
  await ui.option('marked').uncheck();
  await drop({ bare: jsonLines([{ id: other.id, output: other.digits, k: other.k + 1 }]) });
  await hasText('#rows li', other.id);
  await click('Open the case');
  await hasText('#verdict', 'do not hold this row’s output');
  expect({ rule: await page.inputValue('#rule'), output: await page.inputValue('#output') }).toEqual({
    rule: 'conserved',
    output: '',
  });
});

test('the results are fetched by a new link at the click, and are named after their source', async () => {
  const page = await open();
  await drop({ "zoë's night.csv": 'digits,k\n1,3\n' });
  await hasText('.chart li', 'no score');
  const asked = page.waitForRequest(/\/v1\/batches\/\w+$/);
  const { name, path } = await ui.downloadBy('Download the results');
  await asked;
  expect(name).toBe("zoë's night.csv.results.jsonl");
  expect(JSON.parse(readFileSync(path)).answer).toBe('71');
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
  await ui.page.click('#regrading summary');
  await ui.expectAccessible();
});

test('a file of which no row could be graded says why, in the list too, though a good file follows it', async () => {
  await open();
  await drop({ 'moves.csv': 'digits,moves,output\n1,3,71\n', fine: jsonLines([ONE]) });
  await texts('#batch-name').toEqual(['fine']);
  const why = 'No row could be graded. Line 2: k is missing';
  await hasText('#files .error', `moves.csv: ${why}`);
  expect(await ui.isInView('#files .error')).toBe(true);
  await hasText('#recent li:has-text("moves.csv")', why);
  await texts('#recent li:has-text("moves.csv")').toEqual([expect.not.stringContaining('completed')]);
});

test.each([1280, 390])('grading again moves nothing, and sends what is seen, %i pixels wide', async (width) => {
  const page = await open('', { viewport: { width, height: 700 } });
  const name = `twice-${width}`;
  await ui.option('strict').check();
  await ui.option('rule').selectOption('segments');
  await drop({ [name]: 'digits,k,output\n508,2,1598\n' });
  await texts('.figure').toEqual(['0.0%']);
  await page.click('#regrading summary');
  await ui.option('strict', '#regrading').uncheck();
  await ui.option('rule', '#regrading').selectOption('');
  await page.hover('#regrade');
  const place = await page.locator('#regrade').boundingBox();

  const gate = holdWorkers();
  await page.mouse.down();
  await page.mouse.up();
  await hasText('#batch-status', 'running');
  expect(await page.locator('#regrade').boundingBox()).toEqual(place);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  gate.open();
  await texts('#batch-options, .figure').toEqual(['Graded with: no options.', '100.0%']);
  expect(await page.locator('#regrade:focus').boundingBox()).toEqual(place);
  expect((await namesOfBatches()).filter((each) => each === name)).toHaveLength(2);
});

test.each([
  ['is lost', (route) => route.abort()],
  ['never comes', () => {}],
])('if the reply that starts a batch %s, the page asks again, and goes on to the next file', async (name, lose) => {
  const page = await open();
  await page.route(isStart, (route) => route.fetch().then(() => lose(route)), { times: 1 });
  await drop({ [name]: jsonLines([ONE]), [`after ${name}`]: jsonLines([ONE]) });
  await texts('#batch-name, #files .error').toEqual([`after ${name}`]);
  expect((await namesOfBatches()).filter((each) => each === name)).toHaveLength(1);
});

test('an upload that is cancelled after its reply was lost leaves no batch', async () => {
  const page = await open();
  const made = new Promise((resolve) =>
    page.route(isStart, (route) => route.fetch().then(() => resolve(route)), { times: 1 }),
  );
  await drop({ regretted: jsonLines([ONE]) });
  const route = await made;
  await click('Cancel the upload');
  await route.abort();
  await texts('#files p').toEqual(['regretted: cancelled']);
  expect(await namesOfBatches()).not.toContain('regretted');
});

test('a row without an answer opens with its own reason in view, and a row that cannot open says why', async () => {
  const [{ id }] = tasks('matchstick-number', { count: 1 });
  const page = await open('', { viewport: { width: 390, height: 700 } });
  await ui.option('extract').check();
  await drop({
    unsure: jsonLines([
      { id, output: 'I do not know.' },
      { ...ONE, output: '1' },
    ]),
  });
  await hasText('#rejected > p', 'Only a row with a task’s id');
  const reason = await page.textContent('#rows li:first-child p');
  expect(reason).toContain('no answer');
  await click('Open the case');
  await texts('#verdict').toEqual([`malformed${reason}`]);
  await eventually(() => ui.isInView('#verdict')).toBe(true);
});

test('a drop or a click brings the batch into view, and its end does not scroll the page', async () => {
  const page = await open();
  const gate = holdWorkers();
  await page.focus('#text');
  await drop({ watched: jsonLines([ONE]) });
  await hasText('#batch-status', 'running');
  expect(await ui.isInView('#batch-name')).toBe(true);

  await page.evaluate(() => scrollTo(0, 0));
  gate.open();
  await hasText('#batch-status', 'completed');
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.getByRole('link', { name: 'watched' }).click();
  await eventually(() => ui.isInView('#batch-name')).toBe(true);
});

test('the recent list keeps its focus and its length as batches come, are graded again and go', async () => {
  const post = (name) => api.post(`/v1/batches?name=${name}`, jsonLines([ONE]));
  for (let i = 0; i < 24; i++) await post(`entry-${i}`);
  await ui.stack.settle();
  const page = await open();
  const hasEntries = (count) => texts('#recent a').toHaveLength(count);
  for (const count of [8, 16]) {
    await hasEntries(count);
    await click('Show older ones');
  }
  await hasEntries(24);
  await page.getByRole('link', { name: 'entry-20' }).focus();
  await page.keyboard.press('Tab');
  await post('newcomer');
  await hasText('#recent li:first-child', 'newcomercompleted');
  await texts(':focus').toEqual(['entry-19']);

  await drop({ passing: jsonLines([ONE]) });
  await page.click('#regrading summary');
  await page.press('#regrade', 'Enter');
  await texts('#recent a:text-is("passing")').toHaveLength(2);
  await hasEntries(24);
  await texts(':focus').toEqual(['Grade again']);
  page.on('dialog', (dialog) => dialog.accept());
  await click('Delete the batch');
  await texts('#recent a:text-is("passing")').toHaveLength(1);
  await hasEntries(24);
  await eventually(() => page.locator('#outcome:focus').count()).toBe(1);
});

test('failed requests are set apart: beside the score, out of the bar, and under a filter of their own', async () => {
  const [first, second, third] = tasks('matchstick-number', { count: 3 });
  const failed = { custom_id: second.id, error: { code: 'server_error', message: 'down' }, response: null };
  const replies = [first, third].map(({ id }, i) => ({ id, group: 'm', output: i ? '' : `Answer: ${first.answer}` }));
  const page = await open();
  await ui.option('by').selectOption('n');
  await drop({ outage: jsonLines([...replies, failed]) });
  await texts('.chart li:first-child .legend').toEqual(['1 accepted', '1 malformed', '1 failed']);
  await texts('.chart li:first-child .bar span').toHaveLength(2);
  await hasText('#recent li:has-text("outage")', 'score 50.0% · 1 failed request · 3 rows');
  await page.selectOption('#verdict-filter', 'malformed');
  await hasText('#rows li', 'the output is empty');
  await page.selectOption('#verdict-filter', 'failed');
  await page.selectOption('#group-filter', `m n=${second.digits.length}`);
  await hasText('#rows li', 'failedline 3');
});

const PHONE = { viewport: { width: 390, height: 700 } };
const RIGHT = 'digits,k,output\n1,3,71\n';

test.each([{}, PHONE])('after a deletion, the list is in view, with %j', async (options) => {
  const page = await open('', options);
  await drop({ gone: RIGHT });
  await texts('.figure').toEqual(['100.0%']);
  page.on('dialog', (dialog) => dialog.accept());
  await click('Delete the batch');
  await texts('#batch, #files p').toEqual([]);
  await eventually(() => ui.isInView('#recent')).toBe(true);
});

test("each file's outcome is in view on a phone, though the form for grading again is open", async () => {
  const page = await open('', PHONE);
  await drop({ earlier: RIGHT });
  await page.click('#regrading summary');
  await drop({ good: RIGHT, 'bad.txt': 'no rows here' });
  await texts('#files p').toEqual([
    'good: score 100.0% (no options)',
    expect.stringMatching(/^bad.txt: the file is neither/),
  ]);
  expect(await ui.isInView('#files')).toBe(true);
  await ui.expectAccessible();
});

test('files outlast a short outage by themselves, and a long one with "Try again"', async () => {
  const page = await open();
  await page.route('**/v1/uploads', (route) => route.abort(), { times: 2 });
  await page.route(
    (url) => url.pathname.includes('/uploads/'),
    (route) => route.abort(),
    { times: 1 },
  );
  await drop({ one: RIGHT, two: RIGHT });
  await texts('#files p').toEqual(['one: score 100.0% (no options)', 'two: score 100.0% (no options)']);

  // The batch is made, but no reply says so.
  await page.route(isStart, (route) => route.fetch().then(() => route.abort()));
  await drop({ three: RIGHT });
  await hasText('#files .error', 'three: The server cannot be reached.');
  await page.unroute(isStart);
  await drop({ four: RIGHT });
  await click('Try again');
  await texts('#files p').toEqual(['three: score 100.0% (no options)', 'four: score 100.0% (no options)']);
  expect((await namesOfBatches()).filter((name) => name === 'three')).toHaveLength(1);
});

test('an action shows that it is pending and holds back the others, and Enter again makes no second batch', async () => {
  const page = await open();
  await drop({ pressed: RIGHT });
  await texts('.figure').toEqual(['100.0%']);
  await page.click('#regrading summary');
  const asked = [];
  page.on('dialog', (dialog) => asked.push(dialog) && dialog.accept());
  const gate = hold(ui.stack.proxies.batches, ({ operation }) => operation === 'PutItem');
  for (let presses = 0; presses < 3; presses++) await page.press('#regrade', 'Enter');
  await texts('#batch-status').toEqual(['Waiting to regrade the batch…']);
  await texts('#batch button[aria-disabled=true]').toEqual(['Download the results', 'Delete the batch', 'Grade again']);
  await page.getByRole('button', { name: 'Delete the batch' }).click({ force: true });
  gate.open();
  await hasText('#batch-status', 'completed');
  for (let presses = 0; presses < 3; presses++) await page.press('#regrade', 'Enter');
  await ui.option('extract', '#regrading').check();
  await page.press('#regrade', 'Enter');
  await texts('#batch-options, .figure').toEqual(['Graded with: extract.', '100.0%']);
  expect((await namesOfBatches()).filter((name) => name === 'pressed')).toHaveLength(3);
  expect(asked).toEqual([]);
});

test("each group's filter lists the rows that its bar counts, where only some rows name the model", async () => {
  const ofModel = (id, content, ending) => ({
    custom_id: id,
    response: { body: { model: 'm', choices: [{ message: { content }, finish_reason: ending }] } },
  });
  const rows = [
    { id: 'failed-unnamed', output: null, error: 'timed out' },
    ofModel('failed-named', '', 'error'),
    { id: 'wrong-unnamed', output: '1' },
    ofModel('wrong-named', '1', 'stop'),
    { id: 'filtered-unnamed', output: null, error: 'content_filter' },
    { id: 'empty-unnamed', output: '' },
  ];
  const page = await open();
  await ui.option('by').selectOption('k');
  await drop({ outages: jsonLines(rows.map((row) => ({ ...ONE, ...row }))) });
  await texts('.chart li:not(:first-child) :is(h3, .legend)').toEqual([
    ...['k=3', '1 not_optimal', '1 malformed'],
    ...['m k=3', '1 not_optimal', '1 malformed', '2 failed'],
  ]);
  for (const [group, ids] of [
    ['k=3', ['wrong-unnamed', 'empty-unnamed']],
    ['m k=3', ['failed-unnamed', 'failed-named', 'wrong-named', 'filtered-unnamed']],
  ]) {
    await page.selectOption('#group-filter', group);
    await texts('#rows li').toEqual(ids.map((id) => expect.stringContaining(`id ${id}`)));
  }
});

test('the filter of a group that ends in a space takes no row that has no group', async () => {
  const rows = [{ id: 'loose' }, { id: 'own', group: 'a ' }, { id: 'other', group: 'b' }];
  const page = await open();
  await drop({ spaced: jsonLines(rows.map((row) => ({ ...ONE, ...row, output: '1' }))) });
  await page.selectOption('#group-filter', { value: 'a ' });
  await texts('#rows li').toEqual([expect.stringContaining('id own')]);
});

test('a mixed file has no bars and says why, until it is graded again under one group', async () => {
  const rows = [{ group: 'a', output: '71' }, { group: 'b', output: '71' }, { error: 'content_filter' }];
  const page = await open();
  await drop({ mixed: jsonLines(rows.map((row, id) => ({ id, ...ONE, ...row }))) });
  await texts('.chart .push').toEqual(new Array(3).fill('no score: the file is mixed, and errors name no model'));
  await texts('.notes li:first-child').toEqual([expect.stringContaining('1 error named no model')]);
  expect(await page.locator('.chart .bar').count()).toBe(0);

  await page.click('#regrading summary');
  await ui.option('group', '#regrading').fill('b');
  await page.click('#regrade');
  await texts('#batch-options, .figure').toEqual(['Graded with: group b.', '66.6%', '100.0%', '50.0%']);
  expect(await page.locator('.chart .bar').count()).toBe(3);
});

test("a file's score names its options, which tell it from the score of grading it again", async () => {
  const page = await open();
  await drop({ prose: 'digits,k,output\n1,3,It is 71.\n' });
  await page.click('#regrading summary');
  await ui.option('extract', '#regrading').check();
  await click('Grade again');
  await texts('#batch-options, .figure').toEqual(['Graded with: extract.', '100.0%']);
  await texts('#files p').toEqual(['prose: score 0.0% (no options)']);
});

test('after a regrading is cancelled, the same one can be run again', async () => {
  const page = await open();
  await drop({ twice: RIGHT });
  await texts('.figure').toEqual(['100.0%']);
  await page.click('#regrading summary');
  const gate = holdWorkers();
  await click('Grade again');
  await click('Cancel the batch');
  await hasText('#batch-status', 'cancelled');
  gate.open();
  await click('Grade again');
  await texts('.figure').toEqual(['100.0%']);
});

/** Holds back the next request that matches. The function that it gives waits for that request's route. */
async function holdRequest(matches) {
  const held = {};
  const reached = new Promise((resolve) => Object.assign(held, { resolve }));
  await ui.page.route(matches, (route) => held.resolve(route), { times: 1 });
  return () => reached;
}

test.each([
  ['opens from the list', (page) => page.getByRole('link', { name: 'kept-open' }).first().click(), 'kept-open'],
  ['goes back to', (page) => page.goBack(), 'kept-open'],
  ['fills in the options of', (page) => page.click('#regrading summary'), 'last-open'],
])('a batch that the user %s stays open when an upload ends', async (_, turnTo, name) => {
  const page = await open();
  for (const earlier of ['kept-open', 'last-open']) {
    await drop({ [earlier]: RIGHT });
    await texts('#batch-name, .figure').toEqual([earlier, '100.0%']);
  }
  const held = await holdRequest(isStart);
  await drop({ slow: RIGHT });
  const route = await held();
  await turnTo(page);
  await texts('#batch-name').toEqual([name]);
  if (name === 'last-open') await ui.option('extract', '#regrading').check();
  await route.continue();
  await hasText('#files p', 'slow: score 100.0%');
  expect(await page.textContent('#batch-name')).toBe(name);
  expect(await ui.option('extract', '#regrading').isChecked()).toBe(name === 'last-open');

  await drop({ next: RIGHT });
  await texts('#batch-name').toEqual(['next']);
});

test('a file whose every reply was lost keeps its warning when it is cancelled, before or after the last try', async () => {
  const page = await open();
  await page.route(isStart, (route) => route.fetch().then(() => route.abort()));
  const warning = 'It will not be sent again. If the batch has started, the list will show it.';
  await drop({ unheard: RIGHT });
  await hasText('#files .error', 'The server cannot be reached.');
  await click('Cancel the upload');
  await texts('#files p, #uploads button').toEqual([`unheard: ${warning}`]);
  await texts('#recent a').toContain('unheard');

  const sent = page.waitForRequest((request) => isStart(new URL(request.url())));
  await drop({ early: RIGHT });
  await sent;
  await click('Cancel the upload');
  await texts('#files p, #uploads button').toEqual([`early: ${warning}`]);
});

const UNREADABLE = 'It cannot be read: it is a folder, or has changed since it was chosen. Choose the file again.';

test('a folder that is dropped is called unreadable, with no request to store it', async () => {
  const page = await open();
  const posts = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
  const data = { items: [], files: [join(scratch({ 'folder/rows.csv': RIGHT }), 'folder')], dragOperationsMask: 1 };
  const devTools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devTools.send('Input.dispatchDragEvent', { type, x: 10, y: 10, data });
  await texts('#files p, #uploads button').toEqual([`folder: ${UNREADABLE}`]);
  expect(posts).toEqual([]);
});

test('files that are saved again before they are stored are called unreadable, and can be chosen again', async () => {
  const page = await open();
  const folder = scratch({ current: RIGHT, waiting: RIGHT });
  const paths = ['current', 'waiting'].map((name) => join(folder, name));
  const posts = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
  const held = await holdRequest('**/v1/uploads');
  await page.setInputFiles('#file', paths);
  const route = await held();
  // A browser tells that a file was saved again by its time.
  for (const path of paths) utimesSync(path, 1, 1);
  await route.continue();
  await texts('#files p, #uploads button').toEqual([`current: ${UNREADABLE}`, `waiting: ${UNREADABLE}`]);
  expect(posts).toHaveLength(1);

  await page.setInputFiles('#file', paths[0]);
  await texts('#batch-name, .figure').toEqual(['current', '100.0%']);
});
