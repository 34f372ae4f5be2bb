import type { ComponentChildren, ComponentProps } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** A ref for an element that may be removed while it holds the focus. The part of the page around it then takes it. */
export const passFocusOn = (node: HTMLElement | null) => () => {
  if (node?.contains(document.activeElement))
    node.parentElement?.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
};

export const onValue = (take: (value: string) => void) => (event: Event) =>
  take((event.target as HTMLInputElement).value);

export function Button({ label, ...props }: { label: string } & ComponentProps<'button'>) {
  return (
    <button type="button" ref={passFocusOn} {...props}>
      {label}
    </button>
  );
}

/** Without `onClick` it is dimmed, but not `disabled`, which would drop the keyboard's focus. */
export function Arrow({ to, what, onClick }: { to: 'Previous' | 'Next'; what: string; onClick?: () => void }) {
  const label = to === 'Next' ? '→' : '←';
  return <Button class="arrow" label={label} aria-label={`${to} ${what}`} aria-disabled={!onClick} onClick={onClick} />;
}

/** Text that a screen reader reads out when it changes. */
export const Status = (props: ComponentProps<'p'>) => <p class="quiet" role="status" {...props} />;
export const Alert = (props: ComponentProps<'p'>) => <p class="error" role="alert" {...props} />;

type FieldProps = { id: string; label: string; error?: string; children: ComponentChildren };

/** A labelled control with its error. The control takes `fieldProps(id, error)`. */
export function Field({ id, label, error, children }: FieldProps) {
  return (
    <div class="field" id={`${id}-field`}>
      <label for={id}>{label}</label>
      {children}
      <Alert id={`${id}-error`}>{error}</Alert>
    </div>
  );
}

export const fieldProps = (id: string, error?: string) =>
  ({ id, autocomplete: 'off', 'aria-invalid': Boolean(error), 'aria-describedby': `${id}-error` }) as const;

type SelectProps = { none?: string; choices: readonly string[]; onChoose: (choice: string) => void };

/** `none` names the empty choice. */
export function Select({ none, choices, onChoose, ...props }: SelectProps & ComponentProps<'select'>) {
  return (
    <select {...props} onChange={onValue(onChoose)}>
      {none && <option value="">{none}</option>}
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );
}

/** The style that gives an element the colour of a verdict or other outcome. */
export const toneOf = (outcome: string) => ({ '--tone': `var(--${outcome})` });

export const Badge = ({ outcome }: { outcome: string }) => (
  <span class="badge" style={toneOf(outcome)}>
    {outcome}
  </span>
);

/** Gives a note on whether copying worked, which lasts until `subject` changes, and the function that copies. */
export function useClipboard(subject: unknown) {
  const [note, setNote] = useState('');
  useEffect(() => setNote(''), [subject]);
  async function copy(text: string) {
    try {
      await navigator.clipboard.writeText(text);
      setNote('Copied.');
    } catch {
      setNote('The browser did not allow copying.');
    }
  }
  return [note, copy] as const;
}

export function download(source: string | Blob, name: string): void {
  const href = typeof source === 'string' ? source : URL.createObjectURL(source);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  if (href !== source) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
