import type { Case } from '../../../cases/case.js';
import type { Problem } from '../../../problems/problem.js';
import { PROBLEMS } from '../../../problems/registry.js';
import { MAX_N } from '../../../support/limits.js';
import { type Address, amendAddress, goTo, linkTo } from '../address.js';
import { button, byId, copy, element, showError } from '../dom.js';
import { readTyped, type Typed, wholeCaseIn } from './fields.js';

const text = byId<HTMLTextAreaElement>('text');
const k = byId('k');

let problem = PROBLEMS.find(({ picture }) => picture === 'matchsticks') ?? PROBLEMS[0];
let shown: Address | undefined;
/** Gets undefined while a field is at fault. */
let onCase: (parsed: Case | undefined) => void;

const typed = (): Typed => ({ problem, text: text.value, k: k.value });
const addressOf = ({ problem, text, k }: Typed): Address => ({ problem: problem.name, text, k });
const storeOf = ({ name }: Problem): string => `kmoves-case-${name}`;

/** What a problem's tab last held. */
function keptCase(of: Problem): Typed {
  const [{ text, k }] = of.samples;
  return { text, k: String(k), ...JSON.parse(sessionStorage.getItem(storeOf(of)) ?? '{}'), problem: of };
}

function refresh(): void {
  const now = addressOf(typed());
  // Drawing the same case again would take the focus from its controls.
  if (shown && linkTo(now) === linkTo(shown)) return;
  shown = now;
  byId('share-note').textContent = '';
  byId<HTMLAnchorElement>('share').href = linkTo(now);
  amendAddress(now);
  const { parsed, textError, kError } = readTyped(typed());
  showError('text', textError);
  showError('k', kError);
  onCase(parsed);
  if (text.value.length <= MAX_N) sessionStorage.setItem(storeOf(problem), JSON.stringify(now));
}

function fill(given: Typed): void {
  if (given.problem !== problem || !shown) showProblem(given.problem);
  [text.value, k.value] = [given.text, given.k];
  refresh();
}

/** Shows another case, and leaves the present one to Back. */
export function openCase(given: Typed): void {
  goTo(addressOf(given));
  fill(given);
}

export function showCaseAt(address: Address): void {
  const named = PROBLEMS.find(({ name }) => name === address.problem) ?? problem;
  if (address.text === undefined) fill(keptCase(named));
  else
    fill(
      (!address.k && wholeCaseIn(address.text, named)) || { problem: named, text: address.text, k: address.k ?? '' },
    );
}

function showProblem(chosen: Problem): void {
  problem = chosen;
  byId(`problem-${chosen.name}`).checked = true;
  byId('description').textContent = chosen.description;
  byId('text-label').textContent = chosen.label;
  const samples = chosen.samples.map((sample) =>
    button(`${sample.text}, k=${sample.k}`, () =>
      openCase({ problem: chosen, text: sample.text, k: String(sample.k) }),
    ),
  );
  byId('samples').replaceChildren(...samples);
}

export function setUpCaseForm(listener: typeof onCase): void {
  onCase = listener;
  for (const each of PROBLEMS) {
    const radio = element('input', { type: 'radio', name: 'problem', id: `problem-${each.name}`, class: 'unseen' });
    radio.addEventListener('change', () => openCase(keptCase(each)));
    byId('problem-choice').append(element('label', {}, radio, each.title));
  }
  text.addEventListener('input', (event) => {
    // Only what arrives at once is taken for a whole case: a space that is typed is a mistake.
    const { inputType = '', data } = event as InputEvent;
    const isPasted = inputType.startsWith('insertFrom') || (inputType === 'insertText' && data?.length !== 1);
    const whole = isPasted ? wholeCaseIn(text.value, problem) : undefined;
    if (whole) openCase(whole);
    else refresh();
  });
  text.addEventListener('keydown', (event) => event.key === 'Enter' && event.preventDefault());
  k.addEventListener('input', refresh);
  byId('case').addEventListener('submit', (event) => event.preventDefault());
  byId('share').addEventListener('click', (event) => {
    event.preventDefault();
    void copy(linkTo(addressOf(typed())), byId('share-note'));
  });
}
