import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { hold } from '../support/proxy.js';
import { jsonLines } from '../support/rows.js';
import { startTestStack } from '../support/stack.js';

const MARKUP = '<img src=x onerror="throw new Error(1)">';
let browser;
let stack;
let page;
let troubles;

beforeAll(async () => {
  stack = await startTestStack({ KMOVES_PUBLIC: 'true', KMOVES_API_KEYS: 'team:open-sesame' });
  browser = await launchChromium();
});
afterAll(async () => {
  await browser.close();
  await stack.stop();
});
afterEach(async () => {
  expect(await page.locator('img').count()).toBe(0);
  await page.context().close();
  expect(troubles).toEqual([]);
});

async function open(hash = '', options = {}) {
  troubles = [];
  page = await (await browser.newContext(options)).newPage();
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()));
  page.on('request', (request) => new URL(request.url()).hostname !== '127.0.0.1' && troubles.push(request.url()));
  await page.goto(`${stack.url}/${hash}`);
}

const eventually = (probe) => expect.poll(probe, { timeout: 30_000 });
const texts = (selector) => eventually(() => page.locator(selector).allTextContents());
const hasText = (selector, part) => texts(selector).toEqual([expect.stringContaining(part)]);

async function drop(name, content) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.content], file.name));
      return transfer;
    },
    { name, content },
  );
  await page.dispatchEvent('#drop', 'drop', { dataTransfer });
}

test('a pasted case is drawn under the three rules, and its link brings it back', async () => {
  await open();
  await page.fill('#text', '3 2\r\n508\r\n');
  await texts('.answer').toEqual(['1598', '1798', '1505']);
  const segments = page.locator('article').last();
  expect([await segments.locator('.stick.moved').count(), await segments.locator('.stick.gone').count()]).toEqual([
    2, 2,
  ]);

  const link = new URL(await page.locator('#share').evaluate(({ href }) => href));
  await page.context().close();
  await open(link.hash);
  await texts('.answer').toEqual(['1598', '1798', '1505']);
  expect([await page.inputValue('#text'), await page.inputValue('#k')]).toEqual(['508', '2']);
});

test('the keyboard alone picks a problem, types a case, steps through it and gets a verdict', async () => {
  await open();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (selector) => {
    for (
      let tabs = 0;
      !(await page
        .locator(selector)
        .first()
        .evaluate((node) => node === document.activeElement));
      tabs++
    ) {
      expect(tabs).toBeLessThan(30);
      await press('Tab');
    }
  };
  await tabTo('input[name=problem]:checked');
  await press('ArrowLeft', 'Tab', 'ControlOrMeta+a');
  await page.keyboard.type('hello');
  await texts('.answer').toEqual(['ehllo']);
  await texts('.tile.moved').toEqual(['e', 'h']);

  await tabTo('input[type=range]');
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

test('errors show beside their field, and markup stays text', async () => {
  await open(`#${new URLSearchParams({ problem: MARKUP, text: '<b>1', k: '1' })}`);
  await hasText('#text-error', '"<" at position 1');
  await page.fill('#text', '1');
  await page.fill('#k', MARKUP);
  await hasText('#k-error', 'but is "<img src=x');
  await texts('#text-error').toEqual(['']);
  expect(await page.getAttribute('#k', 'aria-invalid')).toBe('true');

  await page.fill('#k', '3');
  await page.fill('#output', `71 ${MARKUP}`);
  await page.getByRole('button', { name: 'Judge' }).click();
  await hasText('#verdict', '"<img" follows');
});

test('the longest answer is shown as runs', async () => {
  await open('#problem=matchstick-number&text=0&k=1000000000');
  await texts('.answer').toEqual(['1 × 500,000,000, then 9', '111', '111']);
});

test('a dropped batch asks for the key, shows its progress, and ends as a chart', async () => {
  await open();
  const row = { digits: '1', k: 3, group: MARKUP };
  const rows = jsonLines([
    { ...row, output: '71' },
    { ...row, output: '7' },
    { ...row, output: '71', group: 'b', [MARKUP]: 1 },
  ]);
  await drop('rows.jsonl', rows);
  await hasText('#key-error', 'needs a key');
  await page.fill('#key', 'open-sesame');

  const gate = hold(stack.proxies.worker, () => true);
  await drop(MARKUP, rows);
  await texts('#batch-status').toEqual(['running: 0 of 3 rows']);
  gate.open();
  await texts('.chart th').toEqual(['All rows', MARKUP, 'b']);
  await texts('.chart .figure').toEqual(['66.6%', '50.0%', '100.0%']);
  const results = await fetch(await page.getByRole('link', { name: 'Download the results' }).getAttribute('href'));
  expect((await results.text()).trim().split('\n')).toHaveLength(3);
  expect(page.url()).not.toContain('open-sesame');

  await drop('notes.txt', 'no rows here');
  await hasText('#file-error', 'neither JSON nor CSV');
});

test('it fits a phone, and follows dark mode', async () => {
  await open(`#problem=matchstick-number&text=${'8'.repeat(40)}&k=9`, {
    viewport: { width: 320, height: 640 },
    colorScheme: 'dark',
  });
  await eventually(() => page.locator('.picture').count()).toBe(3);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(Math.max(...background.match(/\d+/g))).toBeLessThan(64);
});
