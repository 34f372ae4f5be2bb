import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { tasks } from '../../lib/index.js';
import { launchChromium } from '../support/browser.js';
import { ROOT } from '../support/processes.js';

test('the bundled library solves, checks, explains and makes tasks in Chromium', async () => {
  const { outputFiles } = await build({
    entryPoints: [`${ROOT}dist/index.js`],
    bundle: true,
    globalName: 'kmoves',
    write: false,
  });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });

  const results = await page.evaluate(() => {
    const { solve, check, explain, answerPieces, tasks } = globalThis.kmoves;
    return [
      solve('dictionary-order', { s: 'ba'.repeat(500_000), k: 2 }).answer.slice(0, 4),
      explain('matchstick-number', '508 2', { rule: 'segments' }).answer,
      [...answerPieces(solve('matchstick-number', '1 3 1'))].join(''),
      check('matchstick-number', '1 3 1', 'So \\boxed{71}', { marked: true }).verdict,
      [...tasks('dictionary-order', { count: 1 })][0].id,
    ];
  });
  expect(results).toEqual(['aaba', '1505', '71', 'accepted', [...tasks('dictionary-order', { count: 1 })][0].id]);
});
