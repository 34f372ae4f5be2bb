import { useQuery } from '@tanstack/preact-query';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { call, hasCode } from './api.js';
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

/** Why the key was last refused, by this trial or by any other request. Empty if it is let in. */
function useRefusal(key: string) {
  const messageOf = (error: Error) => (hasCode(error, 'unauthorized') ? error.message : Promise.reject(error));
  const queryFn = () => call(key, 'GET', 'v1/batches?limit=1').then(() => '', messageOf);
  return useQuery({ queryKey: ['refusal', key], queryFn });
}

/** If a batch or a file needed the key, the page returns to it once the key is accepted. */
export function KeyPanel() {
  const { key, changeKey, keyPanel, setKeyPanel, reveal } = useShared();
  const [withKey, withoutKey] = [useRefusal(key), useRefusal('')];
  const error = withKey.failureReason?.message ?? withKey.data;
  // A server without keys lets any key through, which must not look like approval.
  const isAccepted = withKey.data === '' && Boolean(withoutKey.data);
  let status = error ? '' : 'Checking…';
  if (withoutKey.data === '') status = 'This server uses no keys.';
  if (isAccepted) status = 'This key is accepted.';

  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  useEffect(() => {
    if (keyPanel !== 'needed') return;
    if (!isAccepted) return field.current?.focus();
    setKeyPanel('open');
    reveal();
  }, [keyPanel, isAccepted]);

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
