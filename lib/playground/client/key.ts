import { call, enteredKey, isKeyRefusal, messageOf } from './api.js';
import { byId, showError } from './dom.js';

const KEY_STORE = 'kmoves-key';
const TYPING_PAUSE_MS = 300;

function showKeyPanel(isOpen: boolean): void {
  byId('key-panel').hidden = !isOpen;
  byId('key-toggle').setAttribute('aria-expanded', String(isOpen));
}

/** Opens the key's panel, if that is what an error is about. */
export function askForKeyIfRefused(error: unknown): void {
  if (!isKeyRefusal(error)) return;
  showKeyPanel(true);
  byId('key-state').textContent = '';
  showError('key', messageOf(error));
  byId('key').focus();
}

/** Calls `onAccepted` when the server has accepted a new key. */
export function setUpKey(onAccepted: () => void): void {
  const field = byId('key');
  const state = byId('key-state');
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function tryKey(): Promise<void> {
    const key = enteredKey();
    const refusalOf = (tried: string): Promise<unknown> =>
      call('GET', 'v1/batches?limit=1', { key: tried }).then(
        () => undefined,
        (error) => error,
      );
    // A server without keys lets any key through, which must not look like approval.
    const [refusal, withoutKey] = await Promise.all([refusalOf(key), refusalOf('')]);
    if (key !== enteredKey()) return;
    showError('key', refusal ? messageOf(refusal) : '');
    if (refusal) state.textContent = '';
    else state.textContent = withoutKey ? 'This key is accepted.' : 'This server uses no keys.';
    if (!refusal) onAccepted();
  }

  field.value = sessionStorage.getItem(KEY_STORE) ?? '';
  field.addEventListener('input', () => {
    sessionStorage.setItem(KEY_STORE, field.value);
    state.textContent = 'Checking…';
    clearTimeout(timer);
    timer = setTimeout(tryKey, TYPING_PAUSE_MS);
  });
  byId('key-panel').addEventListener('submit', (event) => event.preventDefault());
  byId('key-toggle').addEventListener('click', () => {
    showKeyPanel(byId('key-panel').hidden);
    field.focus();
    if (enteredKey() !== '') void tryKey();
  });
}
