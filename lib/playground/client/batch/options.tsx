import type { BatchView } from '../../../batch/engine/view.js';
import { BATCH_OPTIONS, OPTION_NAMES, type OptionName } from '../../../batch/options.js';
import { onValue, Select } from '../controls.js';

export type Options = BatchView['options'];

/** The cache changes no result, and only adds to the bill. */
const NAMES = OPTION_NAMES.filter((name) => name !== 'cache');

const isSwitch = (name: OptionName) => BATCH_OPTIONS[name].argument === undefined;

/** Clears each option that is not set, so that a batch inherits nothing that the user does not see. */
export const spelledOut = (options: Options): Options =>
  Object.fromEntries([...OPTION_NAMES.map((name) => [name, '']), ...NAMES.map((name) => [name, options[name] ?? ''])]);

export function describeOptions(options: Options): string {
  const given = NAMES.filter((name) => options[name]);
  return given.map((name) => (isSwitch(name) ? name : `${name} ${options[name]}`)).join(', ') || 'no options';
}

type Props = { id: string; legend: string; options: Options; onChange: (options: Options) => void };

export function OptionControls({ id, legend, options, onChange }: Props) {
  function controlOf(name: OptionName) {
    const { choices } = BATCH_OPTIONS[name];
    const { [name]: value = '', ...others } = options;
    const set = (next: string | boolean) =>
      onChange(next && String(next).trim() ? { ...others, [name]: next } : others);
    const names = { name, id: `${id}-${name}` };
    if (choices) return <Select {...names} none="not set" choices={choices} value={String(value)} onChoose={set} />;
    if (isSwitch(name)) return <input {...names} type="checkbox" checked={!!value} onChange={() => set(!value)} />;
    return <input {...names} type="text" spellcheck={false} value={String(value)} onInput={onValue(set)} />;
  }
  return (
    <fieldset id={id} class="options">
      <legend>{legend}</legend>
      {NAMES.map((name) => (
        <label key={name} for={`${id}-${name}`}>
          {controlOf(name)}
          <span>
            <b>{name}</b> <span class="quiet">{BATCH_OPTIONS[name].help}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
