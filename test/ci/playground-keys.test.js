import { expect, test } from 'vitest';
import { readSettings } from '../../lib/deploy/settings.js';
import { startStack } from '../../lib/local/stack.js';
import { usePlayground } from '../support/playground.js';
import { client } from '../support/stack.js';

const ui = usePlayground();
const { open, drop, texts, hasText, click } = ui;
const RIGHT = 'digits,k,output\n1,3,71\n';
const PANEL = '#key-state, #key-error';
const ACCEPTED = ['This key is accepted.', ''];
const UNKNOWN = ['', 'This key is not known here.'];
const NO_KEYS = ['This server uses no keys.', ''];

/** Starts the server again, on its port and with its data, and with these keys or none. */
async function restart(keys) {
  const { url, folder } = ui.stack;
  await ui.stack.stop();
  const settings = readSettings({ KMOVES_API_KEYS: keys });
  const port = Number(new URL(url).port);
  const stack = await startStack({ port, folder, settings, scheduleMs: 200, logLevel: 'SILENT' });
  ui.stack = { ...stack, folder, settle() {} }; // No test here holds a call back.
}

async function openWithKey(key) {
  const page = await open();
  await click('API key');
  await page.fill('#key', key);
}

test('after a restart that adds the typed key, no part of the page calls it refused', async () => {
  await restart('team:first');
  await openWithKey('second');
  await drop({ rows: RIGHT });
  await hasText('#files p', 'waiting for a valid key');
  await hasText('#recent', 'Enter your API key');

  await restart('team:first,other:second');
  await texts(PANEL).toEqual(ACCEPTED);
  await texts('#recent').toEqual(['None yet.']);
  await texts('#files p').toEqual(['rows: refused earlier, but it can be tried again now']);
  await click('Try again');
  await texts('.figure').toEqual(['100.0%']);
});

test.each([
  ['right', ACCEPTED],
  ['wrong', UNKNOWN],
  ['', ['', 'This server needs a key for batches.']],
])('with the key %j, the panel follows keys being turned on and off', async (key, withKeys) => {
  await restart();
  await openWithKey(key);
  await texts(PANEL).toEqual(NO_KEYS);
  await restart('team:right');
  await texts(PANEL).toEqual(withKeys);
  await restart();
  await texts(PANEL).toEqual(NO_KEYS);
  await texts('#recent').toEqual([expect.not.stringContaining('Enter your API key')]);
});

/** A file is refused, the key's panel is closed, and the server then starts again with no keys. */
async function outliveRefusal() {
  await restart('team:first');
  const page = await open();
  await drop({ old: RIGHT });
  await hasText('#key-error', 'needs a key');
  await hasText('#recent', 'Enter your API key');
  await click('API key');
  await texts(PANEL).toEqual([]);
  await restart();
  return page;
}

test("with the key's panel closed, a return to the tab asks the server again", async () => {
  const page = await outliveRefusal();
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  await texts('#files p').toEqual(['old: refused earlier, but it can be tried again now']);
  await texts('#recent').toEqual([expect.not.stringContaining('Enter your API key')]);
});

test('a new file does not wait behind an old refusal', async () => {
  await outliveRefusal();
  await drop({ new: RIGHT });
  await texts('#files p').toEqual(['old: score 100.0% (no options)', 'new: score 100.0% (no options)']);
});

test('a batch that one key could not see opens from the list once it is there again', async () => {
  await restart();
  const api = client(() => ui.stack.url);
  // It has no rows, so it fails. Like a cancelled one, it has no summary for the list to ask for.
  const { id } = await api.ended((await api.post('/v1/batches?name=ended', 'digits,k\n')).json.id);
  const page = await open(`#batch=${id}`);
  await hasText('#batch-status', 'failed');
  await click('API key');
  await page.fill('#key', 'first');
  await restart('team:first');
  await hasText('#batch-status', 'There is no such batch');
  await restart();
  await page.getByRole('link', { name: 'ended' }).click();
  await hasText('#batch-status', 'failed');
});
