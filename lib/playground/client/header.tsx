import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { useRefusal } from './api.js';
import { Button, Field, fieldProps, onValue, Status } from './controls.js';
import { useShared } from './state.js';

export function Header() {
  const { keyPanel, setKeyPanel } = useShared();
  const isOpen = keyPanel !== 'closed';
  return (
    <header>
      <div>
        <h1>kmoves</h1>
        <p class="quiet">The best string within k moves, and why.</p>
      </div>
      <nav>
        <a href="openapi.json">OpenAPI</a>
        <Button label="API key" aria-expanded={isOpen} onClick={() => setKeyPanel(isOpen ? 'closed' : 'open')} />
      </nav>
    </header>
  );
}

/** If a batch or a file needed the key, the page returns to it once the key is let in. */
export function KeyPanel() {
  const { key, changeKey, keyPanel, setKeyPanel, reveal } = useShared();
  const withKey = useRefusal(key, { keepsAsking: true });
  const withoutKey = useRefusal('', { keepsAsking: true });
  const error = withKey.failureReason?.message ?? withKey.data;
  const isLetIn = withKey.data === '';
  let status = error ? '' : 'Checking…';
  if (withoutKey.data === '') status = 'This server uses no keys.';
  // A server without keys lets any key through, which must not look like approval.
  if (isLetIn && withoutKey.data) status = 'This key is accepted.';

  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  useEffect(() => {
    if (keyPanel !== 'needed') return;
    if (!isLetIn) return field.current?.focus();
    setKeyPanel('open');
    reveal();
  }, [keyPanel, isLetIn]);

  const onInput = onValue((typed) => changeKey(typed.trim()));
  return (
    <form class="card" onSubmit={(event) => event.preventDefault()}>
      <Field id="key" label="API key" error={error}>
        <input {...fieldProps('key', error)} ref={field} type="password" value={key} onInput={onInput} />
        <p class="quiet">Kept in this tab only, and never part of a link.</p>
        <Status id="key-state">{status}</Status>
      </Field>
    </form>
  );
}
