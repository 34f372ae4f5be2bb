import { useRef, useState } from 'preact/hooks';
import { PROBLEMS } from '../../../problems/registry.js';
import { keptCase, linkTo } from '../address.js';
import { Button, Field, fieldProps, Status, useClipboard } from '../controls.js';
import { useShared } from '../state.js';
import type { Reading, Typed } from './fields.js';
import { describeParts, isPair, wholeCaseIn, withText } from './paste.js';

export function CaseForm({ reading: { fields, pasteNote, textError, kError } }: { reading: Reading }) {
  const { address, amend, goTo, openCase } = useShared();
  const { problem, text, k } = address;
  const link = linkTo({ ...address, ...fields, batch: undefined });
  const [note, copy] = useClipboard(link);
  const kField = useRef<HTMLInputElement>(null);
  const isPastingWord = useRef(false);
  // Two numbers may also be a test file that has lost its k.
  const [pair, setPair] = useState<Typed>();
  const pairNote = pair?.text === text && pair.k === k && describeParts(pair);
  // A paste that is being mended brings its own k, which would replace one that was typed meanwhile.
  const isKInPaste = Boolean(fields.isPaste && pasteNote);

  function edit({ inputType, target }: InputEvent) {
    const { id, value } = target as HTMLInputElement;
    (inputType === 'insertFromPaste' || isPastingWord.current ? goTo : amend)(
      id === 'text' ? withText(address, value) : { ...fields, k: value },
    );
  }

  function takeWholeCase(event: Event, data: string) {
    const whole = wholeCaseIn(data, problem, fields.k);
    if (!whole) return;
    event.preventDefault();
    openCase(whole);
    setPair(isPair(data) ? whole : undefined);
  }

  /** Only text that arrives at once can be a whole case. A space that is typed is a mistake. */
  function beforeText(event: InputEvent) {
    if (!event.data || event.data.length === 1 || event.isComposing) return;
    takeWholeCase(event, event.data);
    // The line end that was copied with a word would part it, unseen, from what is typed next.
    const word = event.data.trim();
    if (event.defaultPrevented || word === event.data || fields.isPaste) return;
    event.preventDefault();
    isPastingWord.current = true;
    document.execCommand('insertText', false, word); // No other way to insert text lets Ctrl+Z undo it.
    isPastingWord.current = false;
  }

  /** Several lines are no number, but the field would join them with spaces, which may group a number's digits. */
  function beforeK(event: InputEvent) {
    if (event.data && /[\r\n]/.test(event.data.trim())) takeWholeCase(event, event.data);
  }

  /** Enter ends a field, so that what is typed next is never added to it unseen. */
  function moveOn(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    if (event.target === kField.current) kField.current?.blur();
    else kField.current?.select();
  }

  function share(event: Event) {
    event.preventDefault();
    void copy(link);
  }

  return (
    <section id="case" class="card" aria-label="Case">
      <fieldset class="tabs" aria-label="Problem">
        {PROBLEMS.map((tab) => (
          <label key={tab.name}>
            <input type="radio" name="problem" checked={tab === problem} onChange={() => goTo(keptCase(tab))} />
            {tab.title}
          </label>
        ))}
      </fieldset>
      <p class="quiet">{problem.description}</p>
      <div class="row">
        <Field id="text" label={problem.label} error={textError}>
          <textarea
            {...fieldProps('text', textError)}
            rows={1}
            spellcheck={false}
            autocapitalize="none"
            placeholder="Type, or paste a test file"
            value={text}
            onBeforeInput={beforeText}
            onInput={edit}
            onKeyDown={moveOn}
            enterkeyhint="next"
          />
        </Field>
        <Field id="k" label="Moves (k)" error={kError}>
          <input
            {...fieldProps('k', kError)}
            ref={kField}
            inputmode="numeric"
            value={fields.k}
            readOnly={isKInPaste}
            onBeforeInput={beforeK}
            onInput={edit}
            onKeyDown={moveOn}
          />
          {isKInPaste && <p class="quiet">Edit k in the pasted text.</p>}
        </Field>
      </div>
      <Status id="reading">{pasteNote ?? pairNote}</Status>
      <div class="actions samples">
        <span class="quiet">Try</span>
        {problem.samples.map(({ text, k }) => (
          <Button key={text + k} label={`${text}, k=${k}`} onClick={() => openCase({ problem, text, k: String(k) })} />
        ))}
        <Status class="quiet push">{note}</Status>
        <a id="share" href={link} onClick={share}>
          Copy link to this case
        </a>
      </div>
    </section>
  );
}
