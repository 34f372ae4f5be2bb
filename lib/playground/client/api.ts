import { type ErrorCode, KmovesError } from '../../support/errors.js';
import { byId, showError } from './dom.js';

const KEY_STORE = 'kmoves-key';

function showKeyPanel(isOpen: boolean): void {
  byId('key-panel').hidden = !isOpen;
  byId('key-toggle').setAttribute('aria-expanded', String(isOpen));
}

export function setUpKey(onChange: () => void): void {
  const key = byId('key');
  key.value = sessionStorage.getItem(KEY_STORE) ?? '';
  key.addEventListener('input', () => {
    sessionStorage.setItem(KEY_STORE, key.value);
    showError('key', '');
    onChange();
  });
  byId('key-panel').addEventListener('submit', (event) => event.preventDefault());
  byId('key-toggle').addEventListener('click', () => {
    showKeyPanel(byId('key-panel').hidden);
    key.focus();
  });
}

/** @throws {KmovesError} with a message to show. */
export async function call<Result>(method: string, path: string, body?: BodyInit): Promise<Result> {
  const key = byId('key').value.trim();
  if (!/^[!-~]*$/.test(key)) throw keyRefused('A key has no spaces, and only ASCII characters.');
  const headers: HeadersInit = key ? { authorization: `Bearer ${key}` } : {};
  const reply = await fetch(path, { method, body, headers }).catch(() => {
    throw new KmovesError('internal_error', 'The server cannot be reached.');
  });
  if (reply.status === 401) throw keyRefused('This deployment needs a key.');
  if (reply.status === 403) throw keyRefused('This key is not known here.');

  const content = await reply.json().catch(() => ({}));
  if (reply.ok) return content;
  const code: ErrorCode = content.error?.code ?? 'internal_error';
  throw new KmovesError(code, content.error?.message ?? content.message ?? `The server answered ${reply.status}.`);
}

function keyRefused(message: string): KmovesError {
  showKeyPanel(true);
  showError('key', message);
  return new KmovesError('unauthorized', 'Enter a valid API key, at the top of the page.');
}
