import { expect, test } from 'vitest';
import { MARKUP, usePlayground } from '../support/playground.js';
import { kmoves, run } from '../support/processes.js';
import { parseLines } from '../support/rows.js';

const ui = usePlayground({ KMOVES_API_KEYS: 'team:open-sesame' });
const { open, texts, hasText, eventually, click, fields } = ui;
const clipboard = () => ui.page.evaluate(() => navigator.clipboard.readText());

async function paste(text) {
  await ui.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await ui.page.locator('#text').selectText();
  await ui.page.keyboard.press('ControlOrMeta+v');
}

test('a case is solved, drawn and judged with no key and no request, and its curl command gives the same', async () => {
  const page = await open();
  await page.context().setOffline(true);
  await paste('3 2\r\n508\r\n');
  await texts('.answer').toEqual(['1598', '1798', '1505']);
  const segments = page.locator('article').last();
  expect([await segments.locator('.stick.moved').count(), await segments.locator('.stick.gone').count()]).toEqual([
    2, 2,
  ]);
  await page.fill('#output', '1798');
  await click('Judge');
  await hasText('#verdict', 'it is the answer under the rule conserved');

  const { stdout } = await run('bash', ['-c', await page.textContent('#curl')], {
    env: { KMOVES_API_KEY: 'open-sesame' },
  });
  expect(parseLines(stdout).map(({ answer }) => answer)).toEqual(['1598', '1798', '1505']);
});

test.each([
  ['508 2', ['508', '2']],
  ['{"digits": 508, "k": 2, "id": "x"}', ['508', '2']],
  ['{"input": "7 2\\natcoder"}', ['atcoder', '2']],
  ['5 08', ['5 08', '5']],
])('pasting %s fills the fields with %j', async (text, expected) => {
  await open();
  await paste(text);
  await eventually(fields).toEqual(expected);
});

test('a message stands beside the field at fault, in its words, and markup stays text', async () => {
  const page = await open(`#${new URLSearchParams({ problem: MARKUP, text: '<b>1', k: '1' })}`);
  await hasText('#text-error', '"<" at position 1');
  await page.fill('#text', '');
  await page.keyboard.type('50 8');
  await texts('#text-error').toEqual(['There is " " at position 3, which is not a digit, 0 to 9.']);
  await texts('.answer').toEqual([]);
  await page.fill('#text', '1');
  await page.fill('#k', MARKUP);
  await hasText('#k-error', 'but is "<img src=x');
  await texts('#text-error').toEqual(['']);
  expect(await page.getAttribute('#k', 'aria-invalid')).toBe('true');

  await page.fill('#k', '3');
  await page.fill('#output', `71 ${MARKUP}`);
  await click('Judge');
  await hasText('#verdict', '"<img" follows');
});

test('the keyboard alone picks a problem, types a case, steps through it and gets a verdict', async () => {
  const page = await open();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (selector) => {
    for (let tabs = 0; (await page.locator(`${selector}:focus`).count()) === 0; tabs++) {
      expect(tabs).toBeLessThan(30);
      await press('Tab');
    }
  };
  await tabTo('input[name=problem]:checked');
  await press('ArrowLeft', 'Tab', 'ControlOrMeta+a');
  await page.keyboard.type('hello\n');
  expect(await fields()).toEqual(['hello', '2']);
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
  await eventually(fields).toEqual(['mine', '2']);
  await page.getByText('Matchstick number').click();
  await eventually(fields).toEqual(['4711', '5']);
  await page.fill('#k', '7');
  await page.reload();
  await eventually(fields).toEqual(['4711', '7']);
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
  expect(page.url()).not.toContain('open-sesame');
});
