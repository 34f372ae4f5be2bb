import type { BatchView } from '../../../batch/engine/view.js';
import { BATCH_OPTIONS, OPTION_NAMES, type OptionName } from '../../../batch/options.js';
import { byId, element } from '../dom.js';

/** The cache changes no result, and only adds to the bill. */
const NAMES = OPTION_NAMES.filter((name) => name !== 'cache');

const controlOf = (name: OptionName): HTMLInputElement => byId(`option-${name}`);
const isSwitch = (name: OptionName): boolean => BATCH_OPTIONS[name].argument === undefined;

export function setUpOptions(): void {
  for (const name of NAMES) {
    const { choices, help } = BATCH_OPTIONS[name];
    const id = `option-${name}`;
    const control = choices
      ? element(
          'select',
          { id },
          element('option', { value: '' }, 'not set'),
          ...choices.map((choice) => element('option', {}, choice)),
        )
      : element('input', { id, type: isSwitch(name) ? 'checkbox' : 'text', autocomplete: 'off', spellcheck: 'false' });
    const words = element('span', {}, element('b', {}, name), ' ', element('span', { class: 'quiet' }, help));
    byId('options').append(element('label', {}, control, words));
  }
}

/** The options in the form, as query parameters. */
export function chosenOptions(): Record<string, string> {
  const textIn = (name: OptionName): string =>
    isSwitch(name) ? (controlOf(name).checked ? 'true' : '') : controlOf(name).value.trim();
  return Object.fromEntries(NAMES.map((name) => [name, textIn(name)]).filter(([, value]) => value !== ''));
}

export function chooseOptions(options: BatchView['options']): void {
  for (const name of NAMES) {
    if (isSwitch(name)) controlOf(name).checked = Boolean(options[name]);
    else controlOf(name).value = String(options[name] ?? '');
  }
}

export function describeOptions(options: BatchView['options']): string {
  const given = NAMES.filter((name) => options[name]).map((name) =>
    isSwitch(name) ? name : `${name} ${options[name]}`,
  );
  return given.join(', ') || 'no options';
}
