import { PROBLEMS } from '../../../problems/registry.js';
import { keptCase, linkTo } from '../address.js';
import { Button, Field, fieldProps, Status, useClipboard } from '../controls.js';
import { useShared } from '../state.js';
import { type Reading, wholeCaseIn } from './fields.js';

export function CaseForm({ textError, kError }: Reading) {
  const { address, amend, goTo, openCase } = useShared();
  const { problem, text, k } = address;
  const link = linkTo({ ...address, batch: undefined });
  const [note, copy] = useClipboard(link);

  function edit({ inputType, target }: InputEvent) {
    const { id, value } = target as HTMLInputElement;
    (inputType === 'insertFromPaste' ? goTo : amend)({ [id]: value, n: undefined });
  }

  /** Only text that arrives at once can be a whole case. A space that is typed is a mistake. */
  function takeWholeCase(event: InputEvent) {
    const whole = event.data && event.data.length > 1 && !event.isComposing && wholeCaseIn(event.data, problem, k);
    if (whole || event.inputType === 'insertLineBreak') event.preventDefault();
    if (whole) openCase(whole);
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
            onBeforeInput={takeWholeCase}
            onInput={edit}
          />
        </Field>
        <Field id="k" label="Moves (k)" error={kError}>
          <input {...fieldProps('k', kError)} inputmode="numeric" value={k} onInput={edit} />
        </Field>
      </div>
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
