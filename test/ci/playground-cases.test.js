import { expect, test } from 'vitest';
import { MARKUP, usePlayground } from '../support/playground.js';
import { kmoves, run } from '../support/processes.js';
import { hold } from '../support/proxy.js';
import { parseLines } from '../support/rows.js';
import { client } from '../support/stack.js';

const ui = usePlayground({ KMOVES_API_KEYS: 'team:open-sesame,other:abracadabra' });
const { open, texts, hasText, eventually, click, fields } = ui;
const clipboard = () => ui.page.evaluate(() => navigator.clipboard.readText());

/** Pastes over the field's text, or with `place` as 'click', at the place that a click gives. */
async function paste(text, place = 'selectText', field = '#text') {
  await ui.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await ui.page.locator(field)[place]();
  await ui.page.keyboard.press('ControlOrMeta+v');
}

async function press(...keys) {
  for (const key of keys) await ui.page.keyboard.press(key);
}
const deleteBack = (count) => press(...new Array(count).fill('Backspace'));

test('a case is solved, drawn and judged with no key and no request, and its curl command gives the same', async () => {
  const page = await open();
  await page.context().setOffline(true);
  await paste('3 2\r\n508\r\n');
  await texts('.answer').toEqual(['1598', '1798', '1505']);
  const segments = page.locator('article').last();
  for (const kind of ['moved', 'gone']) expect(await segments.locator(`.stick.${kind}`).count(), kind).toBe(2);
  await page.fill('#output', '1798');
  await click('Judge');
  await hasText('#verdict', 'it is the answer under the rule conserved');

  const { stdout } = await run('bash', ['-c', await page.textContent('#curl')], {
    env: { KMOVES_API_KEY: 'open-sesame' },
  });
  expect(parseLines(stdout).map(({ answer }) => answer)).toEqual(['1598', '1798', '1505']);
});

test.each([
  ['508 2', { text: '508', k: '2' }],
  ['{"digits": 508, "k": 2, "id": "x"}', { text: '508', k: '2' }],
  ['{"input": "7 2\\natcoder"}', { text: 'atcoder', k: '2' }],
  ['5 08', { text: '20265 08', k: '5' }],
  ['17', { text: '202617', k: '5' }],
])('pasting %s after a click in the filled field gives %j', async (text, expected) => {
  await open();
  await paste(text, 'click');
  await eventually(fields).toEqual(expected);
});

test.each([
  ['8 2\natcoder', '#text-error', 'n is 8, but "atcoder" has 7 characters'],
  ['{"s": "atcoder", "n": 8, "k": 2}', '#text-error', 'n is 8, but "atcoder" has 7 characters'],
  ['7 2\natCoder', '#text-error', '"C" at position 3, which is not a lowercase letter'],
  ['7 2\natcoder\nactoder', '#text-error', 'and nothing more, but "actoder" follows'],
  ['3 2 508 1598', '#text-error', 'and nothing more, but "1598" follows'],
  ['508 -2', '#k-error', 'but is "-2"'],
  ['7 two\natcoder', '#k-error', 'but is "two"'],
  ['{"digits": "508", "k": 2', '#text-error', 'not the JSON of a case'],
])('pasting %j names its fault, and solves nothing', async (text, field, fault) => {
  await open();
  await paste(text);
  await hasText(`${field}, .error:not(:empty)`, fault);
  await texts('.answer').toEqual([]);
});

test('a pasted case with a wrong n is solved once it is edited', async () => {
  const page = await open();
  await paste('8 2\natcoder');
  await page.keyboard.press('End');
  await page.keyboard.type('s');
  await texts('.answer').toEqual(['actoders']);
});

test('a test that is pasted with its answer is kept whole, and gives its case once the answer is deleted', async () => {
  const page = await open();
  await paste('508 2\n1505');
  await texts('#reading').toEqual(['The paste was read as n = 508, k = 2 and the digits "1505".']);
  await hasText('#text-error', 'This is not a case: n is 508, but "1505" has 4 characters.');
  await page.reload();
  expect(await page.inputValue('#text')).toBe('508 2\n1505');
  await ui.expectAccessible();

  await page.focus('#text');
  await press('ControlOrMeta+End', 'Backspace');
  await hasText('#text-error', '"150" has 3 characters');
  await texts('.answer').toEqual([]);
  await deleteBack(4);
  await texts('.answer').toEqual(['1598', '1798', '1505']);
  await texts('#reading').toEqual(['The paste was read as the digits "508", and k = 2.']);
  expect(await page.getAttribute('#share', 'href')).toMatch(/&text=508&k=2$/);

  await page.keyboard.type('\n0');
  await eventually(fields).toEqual({ text: '508', k: '0' });
  await texts('.answer, #reading').toEqual(['', '598', '598', '508']);
});

test.each([
  ['7 2\natcoder\nactoder', 8, '', 'actoder', '2'],
  ['1 0\na\na', 2, '', 'a', '0'],
  ['8 2\natcoder', 7, 'abcdefhg', 'abcdefgh', '2'],
  ['{"s": "atcoder", "k": 2', 0, '}', 'actoder', '2'],
  ['{"s": "atcoder", "k": 2, "n": 8}', 2, '7}', 'actoder', '2'],
])('the paste %j is mended by %i deletions and typing %j', async (text, deletions, typed, answer, k) => {
  const page = await open();
  await paste(text);
  await hasText('#text-error', 'This is not');
  await deleteBack(deletions);
  await page.keyboard.type(typed);
  await texts('.answer').toEqual([answer]);
  expect(await fields()).toEqual({ text: text.slice(0, text.length - deletions) + typed, k });
});

test("while a paste is being mended, Moves shows the paste's own k, and takes no other that it would lose", async () => {
  const page = await open();
  await paste('4 2\n508');
  await page.focus('#k');
  await press('7');
  await eventually(fields).toEqual({ text: '4 2\n508', k: '2' });

  await page.focus('#text');
  await press('ControlOrMeta+End', '1');
  await page.fill('#k', '7');
  await eventually(fields).toEqual({ text: '5081', k: '7' });
});

test('digits that are pasted with spaces are mended by deleting those, and k is as it was', async () => {
  const page = await open();
  await paste('1 2 3 4');
  for (let spaces = 0; spaces < 3; spaces++) await press('ArrowLeft', 'Backspace');
  await eventually(fields).toEqual({ text: '1234', k: '5' });
  expect(await page.textContent('#text-error')).toBe('');
});

test.each([
  ['3 100\n508', { text: '508', k: '100' }],
  ['508\r\n100\r\n', { text: '508', k: '100' }],
  ['1 000\n', { text: '2026', k: '1 000' }],
])('pasting %j into Moves gives %j', async (text, expected) => {
  await open();
  await paste(text, 'selectText', '#k');
  await eventually(fields).toEqual(expected);
  await texts('.answer').toHaveLength(3);
});

test('a pasted case brings its rule to the judge, which keeps it through a change of tab and a reload', async () => {
  const page = await open();
  await paste('{"digits": "508", "k": 2, "rule": "segments"}');
  await page.getByText('Dictionary order').click();
  await page.getByText('Matchstick number').click();
  await page.reload();
  await page.fill('#output', '1505');
  await click('Judge');
  await hasText('#verdict .badge', 'accepted');

  await page.selectOption('#rule', 'conserved');
  await texts('#verdict').toEqual(['']);
  await page.getByText('Dictionary order').click();
  await page.goBack();
  await eventually(() => page.inputValue('#rule')).toBe('conserved');

  await paste('{"digits": "508", "k": 2, "rule": "scoi"}');
  await click('Judge');
  await hasText('#verdict', 'unknown rule');
});

test('Back takes back a pasted case, and undo is the browser’s own', async () => {
  const page = await open('#problem=dictionary-order&text=a&k=3');
  await page.locator('#text').selectText();
  await page.keyboard.type('zebra');
  await paste('7 2\natcoder\n');
  await texts('.answer').toEqual(['actoder']);
  await page.goBack();
  await eventually(fields).toEqual({ text: 'zebra', k: '3' });
  await page.goForward();
  await eventually(fields).toEqual({ text: 'atcoder', k: '2' });

  await page.keyboard.press('End');
  await page.keyboard.type('s');
  await texts('.answer').toEqual(['actoders']);
  await page.keyboard.press('ControlOrMeta+z');
  await texts('.answer').toEqual(['actoder']);
  await page.keyboard.press('ControlOrMeta+z');
  expect(await fields()).toEqual({ text: 'atcoder', k: '2' });
});

test('a pasted case in capitals goes to the letters’ tab', async () => {
  const page = await open();
  await paste('10 3\nHelloWorld', 'click');
  await hasText('#text-error', '"H" at position 1, which is not a lowercase letter');
  expect(await page.getByLabel('Dictionary order').isChecked()).toBe(true);
});

test('a pasted case without its k replaces the field, and a k that is typed there is sent to its own', async () => {
  const page = await open();
  await paste('7\natcoder', 'click');
  await hasText('#text-error', 'is missing');
  expect(await page.inputValue('#text')).toBe('7\natcoder');
  await page.getByText('Matchstick number').click();
  await page.fill('#text', '');
  await page.keyboard.type('508 -2');
  await hasText('#text-error', 'k goes in the Moves field');
});

test('typing in the middle of a field leaves the caret there', async () => {
  const page = await open();
  await page.click('#text');
  await page.keyboard.press('Home');
  await page.keyboard.type('13');
  expect(await fields()).toEqual({ text: '132026', k: '5' });
});

/** The numbers of the step's places that the picture shows whole. */
const placesInView = () =>
  ui.page.locator('.current').evaluateAll((places) =>
    places
      .filter((place) => {
        const [own, frame] = [place, place.parentElement].map((node) => node.getBoundingClientRect());
        return own.top >= frame.top && own.bottom <= frame.bottom;
      })
      .map((place) => Number(place.lastChild.textContent)),
  );

test.each([1280, 390])("the places of a long case's step are in view, %i pixels wide", async (width) => {
  const page = await open(`#problem=dictionary-order&text=${'a'.repeat(98)}cb&k=2`, {
    viewport: { width, height: 700 },
  });
  await eventually(placesInView).toEqual([99, 100]);

  // When they are too far apart, the place where the letter lands is the one in view.
  await page.fill('#text', `z${'b'.repeat(98)}a`);
  for (const step of ['1', '2']) {
    await page.fill('input[type=range]', step);
    await hasText('.step', `Step ${step}`);
    const [, landing] = /to place (\d+)/.exec(await page.textContent('.step'));
    await eventually(placesInView).toContain(Number(landing));
  }
});

test('the page works, tabs and key too, when its storage is blocked', async () => {
  const page = await open();
  await page.addInitScript(() =>
    Object.defineProperty(window, 'sessionStorage', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    }),
  );
  await page.fill('#text', '508');
  await eventually(() => page.url()).toContain('text=508');
  await page.reload();
  await page.fill('#k', '2');
  await page.getByText('Dictionary order').click();
  await page.getByText('Matchstick number').click();
  await texts('.answer').toEqual(['1598', '1798', '1505']);
  await click('API key');
  await page.fill('#key', 'open-sesame');
  await texts('#key-state').toEqual(['This key is accepted.']);
});

test('a message stands beside the field at fault, in its words, and markup stays text', async () => {
  const page = await open(`#${new URLSearchParams({ problem: MARKUP, text: '<b>1', k: '1' })}`);
  await hasText('#text-error', '"<" at position 1');
  await page.fill('#text', '');
  await page.keyboard.type('50 8');
  await texts('#text-error').toEqual([
    'There is " " at position 3, which is not a digit, 0 to 9. Only the digits go here: k goes in the Moves field, and n is not needed.',
  ]);
  await texts('.answer').toEqual([]);
  await page.fill('#text', '1');
  await page.fill('#k', MARKUP);
  await hasText('#k-error', 'but is "<img src=x');
  await texts('#text-error').toEqual(['']);
  expect(await page.getAttribute('#k', 'aria-invalid')).toBe('true');

  await page.fill('#k', '3');
  await page.fill('#output', `<answer>${MARKUP}</answer>`);
  await click('Judge');
  await hasText('#verdict', 'more than one token: "<img src=x');
});

test('the keyboard alone picks a problem, types a case, steps through it and gets a verdict', async () => {
  const page = await open();
  const tabTo = async (selector) => {
    for (let tabs = 0; (await page.locator(`${selector}:focus`).count()) === 0; tabs++) {
      expect(tabs).toBeLessThan(30);
      await press('Tab');
    }
  };
  await tabTo('input[name=problem]:checked');
  await press('ArrowLeft', 'Tab', 'ControlOrMeta+a');
  await page.keyboard.type('hello\n');
  expect(await fields()).toEqual({ text: 'hello', k: '2' });
  await texts('.answer').toEqual(['ehllo']);
  await texts('.tile.moved').toEqual(['e', 'h']);

  await tabTo('input[type=range]');
  await eventually(() => page.url()).toContain('hello'); // All that follows the typing is over, and the focus has stayed.
  await press('Home');
  await texts('.tile').toEqual([...'hello']);
  await press('ArrowRight');
  await hasText('.step', '"e" goes from place 2 to place 1');

  await tabTo('#output');
  await page.keyboard.type('hello');
  await press('Tab', 'Enter');
  await hasText('#verdict', 'not_optimal');
  await tabTo('#file');
});

test('every letter stays in sight at every step', async () => {
  const page = await open('#problem=dictionary-order&text=helloworld&k=3');
  for (const step of ['0', '1', '2', '3']) {
    await page.fill('input[type=range]', step);
    expect((await page.locator('.tile:visible').allTextContents()).sort().join('')).toBe('dehllloorw');
  }
});

test('each tab keeps its case, and Back restores the last one', async () => {
  const page = await open();
  await page.fill('#text', '4711');
  await page.getByText('Dictionary order').click();
  await page.fill('#text', 'mine');
  await click('helloworld');
  await page.goBack();
  await eventually(fields).toEqual({ text: 'mine', k: '2' });
  await page.getByText('Matchstick number').click();
  await eventually(fields).toEqual({ text: '4711', k: '5' });
  await page.fill('#k', '7');
  await page.reload();
  await eventually(fields).toEqual({ text: '4711', k: '7' });
});

test('the link that is copied holds what the fields hold, however fast they were typed', async () => {
  const page = await open('#problem=dictionary-order&text=a&k=0');
  await page.locator('#text').pressSequentially('b'.repeat(250));
  await page.click('#share');
  expect(new URLSearchParams(new URL(await clipboard()).hash.slice(1)).get('text')).toHaveLength(251);
});

test('a long answer is copied whole, and the longest is downloaded whole', async () => {
  const page = await open('#problem=matchstick-number&text=0&k=1000');
  await click('Copy the answer under statement');
  expect(await clipboard()).toBe(`${'1'.repeat(500)}9`);
  await page.fill('#k', '1,000,000,000');
  await texts('.answer').toEqual(['1 written 500,000,000 times, then 9', '111', '111']);
  const { path } = await ui.downloadBy('Download the answer under statement');
  expect((await kmoves(['check', 'matchstick-number', '-', path], { input: '1 1000000000 0' })).code).toBe(0);
});

test.each([
  ['light', 'matchstick-number', '8', 390],
  ['dark', 'matchstick-number', '8', 320],
  ['light', 'dictionary-order', 'ba', 320],
  ['dark', 'dictionary-order', 'ba', 390],
])('in %s mode, a long case of %s passes axe and fits a phone', async (colorScheme, problem, unit, width) => {
  const page = await open(`#problem=${problem}&text=${unit.repeat(80)}&k=99`, {
    viewport: { width, height: 700 },
    colorScheme,
    reducedMotion: 'reduce',
  });
  await ui.expectAccessible();
  const [stepper, picture] = await Promise.all(
    ['.stepper', '.picture'].map((part) => page.locator(part).first().boundingBox()),
  );
  expect(picture.y + picture.height - stepper.y).toBeLessThan(700);
  await page.fill('#k', '1,000,000,000');
  expect(await page.locator('#k').evaluate((field) => field.scrollWidth <= field.clientWidth)).toBe(true);
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(Math.max(...background.match(/\d+/g)) < 64).toBe(colorScheme === 'dark');
});

test('a dropped file waits for a key, a wrong key is called wrong, and a right one clears the error', async () => {
  const page = await open();
  await ui.drop({ rows: 'digits,k,output\n1,3,71\n' });
  await hasText('#key-error', 'needs a key');
  await page.fill('#key', 'wrong');
  await hasText('#key-error', 'not known');
  await texts('#key-state').toEqual(['']);
  await page.fill('#key', 'open-sesame');
  await texts('#key-state, #key-error').toEqual(['This key is accepted.', '']);
  await texts('.figure').toEqual(['100.0%']);
  expect(await ui.isInView('#batch-name')).toBe(true);
  expect(page.url()).not.toContain('open-sesame');
});

test("a batch's link asks for the key, and the batch is shown only while its owner's key is entered", async () => {
  const owner = client(() => ui.stack.url, 'open-sesame');
  const { id } = (await owner.post('/v1/batches?name=private', 'digits,k,output,group\n1,3,1,private\n')).json;
  const page = await open(`#batch=${id}`);
  await hasText('#key-error', 'needs a key');
  expect(await ui.isInView('#key:focus')).toBe(true);

  for (const [key, status] of [
    ['abracadabra', 'no such batch'],
    ['', 'Enter your API key'],
  ]) {
    await page.fill('#key', 'open-sesame');
    await hasText('#rows li', 'private');
    await page.fill('#key', key);
    await hasText('#batch-status', status);
    expect(await page.textContent('main')).not.toContain('private');
  }
  await page.fill('#key', 'open-sesame');
  await texts('#batch-name').toEqual(['private']);
});

test('files that wait go to the owner who dropped them, though the key changes', async () => {
  const page = await open();
  await click('API key');
  await page.fill('#key', 'open-sesame');
  const gate = hold(ui.stack.proxies.batches, ({ operation }) => operation === 'PutItem');
  await ui.drop({ 'mine-1': 'digits,k\n1,3\n', 'mine-2': 'digits,k\n1,3\n' });
  await gate.reached;
  await page.fill('#key', 'abracadabra');
  gate.open();
  await texts('#files p').toEqual(['mine-1: sent with the earlier key', 'mine-2: sent with the earlier key']);
  const namesOf = async (key) =>
    (await client(() => ui.stack.url, key).get('/v1/batches')).json.batches.map(({ name }) => name);
  expect(await namesOf('open-sesame')).toEqual(expect.arrayContaining(['mine-1', 'mine-2']));
  expect(await namesOf('abracadabra')).toEqual([]);
  expect(await page.isVisible('#batch')).toBe(false);
});

test.each([
  ['After some thought, the answer is actoder.', 'accepted', '"actoder" was taken from the reply. A contest’s judge'],
  ['\\boxed{atcoder}', 'not_optimal', '"atcoder" was taken'],
  [' actoder\n', 'accepted', ''],
  ['acToder', 'malformedthe output has "T"', ''],
  ['I give up.', 'malformedno answer', ''],
])('the judge reads the output %j', async (output, verdict, taken) => {
  const page = await open('#problem=dictionary-order&text=atcoder&k=2');
  await page.fill('#output', output);
  await click('Judge');
  await hasText('#verdict', verdict);
  await texts('#taken').toEqual([taken && expect.stringContaining(taken)]);
});

test('a long answer that is taken from a reply is shortened as its card shortens it', async () => {
  const page = await open('#problem=matchstick-number&text=1&k=0');
  const digits = '8'.repeat(100_000);
  await page.fill('#text', digits);
  await page.fill('#output', `<answer>${digits}</answer>`);
  await click('Judge');
  await hasText('#verdict', 'accepted');
  const onCard = await page.locator('.answer').first().textContent();
  expect(await page.textContent('#taken')).toContain(`"${onCard}" was taken`);
});

test('Enter moves on to k, and then ends the case', async () => {
  const page = await open();
  await page.locator('#text').selectText();
  await page.keyboard.type('508\n2\n7');
  expect(await fields()).toEqual({ text: '508', k: '2' });
});

test('a whole case that is typed gets a message that says where its parts go', async () => {
  const page = await open('#problem=dictionary-order');
  await page.locator('#text').selectText();
  await page.keyboard.type('7 2 atcoder');
  await hasText('#text-error', 'Only the letters go here: k goes in the Moves field, and n is not needed.');
});

test('a paste that is cut down to its string keeps the k that it showed', async () => {
  await open();
  await paste('7 2\natcoder\nactoder');
  await deleteBack('\nactoder'.length);
  await press('ControlOrMeta+Home', 'Shift+ArrowDown', 'Delete');
  await eventually(fields).toEqual({ text: 'atcoder', k: '2' });
});

test('it keeps that k and its problem also if its first line is deleted from the right, key by key', async () => {
  await open();
  await paste('7 2\natcoder\nactoder');
  await deleteBack('\nactoder'.length);
  await press('Home');
  await deleteBack('7 2\n'.length);
  await eventually(fields).toEqual({ text: 'atcoder', k: '2' });
  await texts('.answer').toEqual(['actoder']);
});

test.each([
  ['from the end of that line', ['ControlOrMeta+Home', 'End'], ['Delete']],
  ['from the start of the next', ['Home', 'Backspace'], []],
])('it keeps a k of two digits if its first line is deleted key by key, %s', async (_, before, after) => {
  await open();
  await paste('10 10\nhelloworld\ndehllloorw');
  await deleteBack('\ndehllloorw'.length);
  await press(...before);
  await deleteBack('10 10'.length);
  await press(...after);
  await eventually(fields).toEqual({ text: 'helloworld', k: '10' });
});

test.each([
  ['at once', ['Backspace', 'Home', 'Shift+ArrowDown', 'Delete'], '2'],
  ['from the left', ['Backspace', 'Home', ...new Array(5).fill('Delete')], '2'],
  ['from the right', ['ArrowLeft', 'Backspace', 'End', ...new Array(4).fill('Backspace'), 'Delete'], '5'],
])('it keeps a k that was shortened, if its first line is then deleted %s', async (_, keys, k) => {
  await open();
  await paste('10 25\nhelloworld\ndehllloorw');
  await deleteBack('\ndehllloorw'.length);
  await press('ControlOrMeta+Home', 'End', ...keys);
  await eventually(fields).toEqual({ text: 'helloworld', k });
});

test('a number that is pasted in several lines is mended by joining them, and k is as it was', async () => {
  await open();
  await paste('1234\n5678\n9012\n3456');
  await press('ControlOrMeta+Home');
  for (let joins = 0; joins < 3; joins++) await press('End', 'Delete');
  await eventually(fields).toEqual({ text: '1234567890123456', k: '5' });
});

test('Ctrl+Z takes back a pasted word with a line end, and no earlier edit', async () => {
  const page = await open();
  await page.fill('#k', '9');
  await paste('508\n');
  await press('ControlOrMeta+z');
  await eventually(fields).toEqual({ text: '2026', k: '9' });
});

test('while k is in a faulty paste, Moves looks locked and says where to edit it', async () => {
  const page = await open();
  const border = () => page.locator('#k').evaluate((node) => getComputedStyle(node).borderStyle);
  await paste('508 2\n1505');
  await texts('#k-field .quiet').toEqual(['Edit k in the pasted text.']);
  expect(await border()).toBe('dashed');
  await ui.expectAccessible();
  await deleteBack('\n1505'.length);
  await texts('#k-field .quiet').toEqual([]);
  expect(await border()).toBe('solid');
});

test.each(['508\n', '508\r\n', ' 508 '])('what is typed after a paste of %j joins the word', async (word) => {
  const page = await open();
  await paste(word);
  await page.keyboard.type('8');
  await eventually(fields).toEqual({ text: '5088', k: '5' });
  await page.goBack();
  await eventually(fields).toEqual({ text: '2026', k: '5' });
});

test('a paste of two numbers says how it was read, until the case changes', async () => {
  const page = await open();
  await paste('3\n508');
  await texts('#reading').toEqual(['The paste was read as the digits "3", and k = 508.']);
  await page.fill('#k', '5');
  await texts('#reading').toEqual(['']);
});

test.each([
  ['electroencephalogram', 390],
  ['electroencephalogr', 390],
  ['electroencephalogram', 320],
])('both places of each step of %s are in view, %i pixels wide', async (text, width) => {
  const page = await open(`#problem=dictionary-order&text=${text}&k=4`, { viewport: { width, height: 700 } });
  for (const step of ['1', '2', '3', '4']) {
    await page.fill('input[type=range]', step);
    await hasText('.step', `Step ${step}`);
    await eventually(placesInView).toHaveLength(2);
  }
});

/** As API Gateway answers by itself. */
const gateway = (status, message) => (route) => route.fulfill({ status, json: { message } });

async function openWithKey() {
  const page = await open();
  await click('API key');
  await page.fill('#key', 'open-sesame');
  await texts('#key-state').toEqual(['This key is accepted.']);
  return page;
}

test.each([
  [401, 'Unauthorized', 'needs a key'],
  [403, 'Forbidden', 'not known'],
])(
  "after the gateway's %i, the key is no longer called accepted, and the file waits",
  async (status, message, error) => {
    const page = await openWithKey();
    await page.route('**/v1/**', gateway(status, message));
    await ui.drop({ refused: 'digits,k,output\n1,3,71\n' });
    await texts('#key-state, #key-error').toEqual(['', expect.stringContaining(error)]);
    await hasText('#files p', 'waiting for a valid key');
    await page.unroute('**/v1/**');
    await click('Try again');
    await texts('#files p').toEqual(['refused: score 100.0% (no options)']);
    await texts('#key-state, #key-error').toEqual(['This key is accepted.', '']);
  },
);

test("the gateway's 429 is named, and waited out", async () => {
  const page = await openWithKey();
  const throttled = gateway(429, 'Too Many Requests');
  await page.route('**/v1/uploads', throttled, { times: 1 });
  await page.route('**/v1/batches/*', throttled);
  await ui.drop({ throttled: 'digits,k,output\n1,3,71\n' });
  await texts('#batch-status').toEqual(['The server answered 429: Too Many Requests. Still trying…']);
  await page.unroute('**/v1/batches/*');
  await texts('#files p, #key-state').toEqual(['This key is accepted.', 'throttled: score 100.0% (no options)']);
});
