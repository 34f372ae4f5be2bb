import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { explainCase } from '../../../answers/explanation.js';
import type { Case } from '../../../cases/case.js';
import { Arrow, onValue, Status } from '../controls.js';
import { paint } from './pictures.js';

/** From this length on, a picture would not fit a phone at its full size. */
const CROWDED_FROM = { matchsticks: 19, tiles: 11 };

/** The picture, with controls to step through the moves. It starts at the answer. `under` names the rule in labels. */
export function Player({ parsed, under }: { parsed: Case; under: string }) {
  const explanation = useMemo(() => explainCase(parsed), [parsed]);
  const { steps, before, answer } = explanation;
  const [chosen, choose] = useState({ steps, count: steps.length });
  const count = chosen.steps === steps ? chosen.count : steps.length;
  const show = (next: number) => choose({ steps, count: next });
  const stepTo = (next: number) => (next >= 0 && next <= steps.length ? () => show(next) : undefined);
  const slide = onValue((value) => show(Number(value)));
  const step = steps[count - 1];
  const atStart = steps.length > 0 ? 'Before any move.' : 'No move makes it better.';

  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) => scrollToStep(target));
    observer.observe(picture.current as Element);
    return () => observer.disconnect();
  }, [steps, count]);

  return (
    <>
      <div class="stepper">
        <Arrow to="Previous" what={`step${under}`} onClick={stepTo(count - 1)} />
        <input type="range" aria-label={`Step${under}`} max={steps.length} value={count} onInput={slide} />
        <Arrow to="Next" what={`step${under}`} onClick={stepTo(count + 1)} />
      </div>
      <div
        ref={picture}
        class={answer.length < CROWDED_FROM[parsed.problem.picture] ? 'picture' : 'picture crowded'}
        role="img"
        tabindex={0}
        aria-label={`${before} after ${count} of the ${steps.length} steps to ${answer}`}
      >
        {paint(parsed.problem.picture, explanation, count)}
      </div>
      <Status class="quiet step">{step ? `Step ${count} of ${steps.length} · ${step.text}` : atStart}</Status>
    </>
  );
}

/** A long picture scrolls within its card: to both of the step's places if they fit, and else to where it lands. */
function scrollToStep(picture: Element): void {
  const middleOf = (place: HTMLElement | null) => (place ? place.offsetTop + place.offsetHeight / 2 : 0);
  const landing = picture.querySelector<HTMLElement>('.landing');
  const [from, to] = [middleOf(picture.querySelector('.current:not(.landing)') ?? landing), middleOf(landing)];
  const bothFit = Math.abs(from - to) + (landing?.offsetHeight ?? 0) <= picture.clientHeight;
  picture.scrollTop = (bothFit ? (from + to) / 2 : to) - picture.clientHeight / 2;
}
