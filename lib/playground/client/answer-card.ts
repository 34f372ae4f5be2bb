import type { Explanation } from '../../answers/explanation.js';
import { runsOf, type Solution } from '../../answers/solution.js';
import type { ProblemListing } from '../../http/reply-schemas.js';
import { grouped, plural } from '../../support/wording.js';
import { element } from './dom.js';
import { paint } from './pictures.js';

const MAX_DRAWN_PLACES = 300;
const MAX_SHOWN_LENGTH = 300;
const CROWDED_FROM = 19;

export function answerCard(problem: ProblemListing, solution: Solution | Explanation): HTMLElement {
  const { rule, moves, length } = solution;
  const isDrawn = 'steps' in solution && length <= MAX_DRAWN_PLACES;
  return element(
    'article',
    { class: 'card' },
    element(
      'div',
      { class: 'actions' },
      element('h2', {}, rule ?? 'Answer'),
      element('span', { class: 'quiet push' }, plural(moves, 'move')),
    ),
    ...(rule === null ? [] : [element('p', { class: 'quiet' }, problem.ruleNotes[rule] ?? '')]),
    element('p', { class: length > 40 ? 'answer long' : 'answer' }, answerText(solution)),
    ...(isDrawn
      ? player(problem, solution)
      : [
          element(
            'p',
            { class: 'quiet' },
            `${grouped(length)} characters: answers of up to ${MAX_DRAWN_PLACES} are drawn.`,
          ),
        ]),
  );
}

function answerText(solution: Solution): string {
  const shortened = (text: string): string =>
    text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, 120)} … ${text.slice(-120)}` : text;
  return runsOf(solution)
    .map(({ text, repeat }) => (repeat > 1 ? `${text} × ${grouped(repeat)}` : shortened(text)))
    .join(', then ');
}

/** The picture, with controls to step through the moves. It starts at the answer. */
function player({ picture: kind }: ProblemListing, explanation: Explanation): HTMLElement[] {
  const { steps, before, answer, rule } = explanation;
  const picture = element('div', { class: answer.length < CROWDED_FROM ? 'picture' : 'picture crowded', role: 'img' });
  const caption = element('p', { class: 'quiet step', 'aria-live': 'polite' });
  const under = rule === null ? '' : ` under ${rule}`;
  const slider = element('input', { type: 'range', min: '0', max: String(steps.length), 'aria-label': `Step${under}` });
  const back = element('button', { type: 'button', 'aria-label': `Previous step${under}` }, '←');
  const forward = element('button', { type: 'button', 'aria-label': `Next step${under}` }, '→');

  function show(wanted: number): void {
    const count = Math.max(0, Math.min(steps.length, wanted));
    slider.value = String(count);
    back.setAttribute('aria-disabled', String(count === 0));
    forward.setAttribute('aria-disabled', String(count === steps.length));
    picture.replaceChildren(...paint(kind, explanation, count));
    picture.setAttribute('aria-label', `${before} after ${count} of the ${steps.length} steps to ${answer}`);
    if (count > 0) caption.textContent = `Step ${count} of ${steps.length} · ${steps[count - 1].text}`;
    else caption.textContent = steps.length > 0 ? 'Before any move.' : 'No move makes it better.';
  }
  slider.addEventListener('input', () => show(slider.valueAsNumber));
  back.addEventListener('click', () => show(slider.valueAsNumber - 1));
  forward.addEventListener('click', () => show(slider.valueAsNumber + 1));
  show(steps.length);
  return [picture, element('div', { class: 'stepper' }, back, slider, forward), caption];
}
