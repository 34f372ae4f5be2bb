import type { VNode } from 'preact';
import type { Explanation } from '../../../answers/explanation.js';
import { SEGMENTS } from '../../../problems/matchstick-number/digits.js';
import type { Problem, Step } from '../../../problems/problem.js';

/** One node for each place of the answer, as things stand after the steps that are `done`. */
type Painter = (before: string, done: readonly Step[]) => VNode[];

/** Where each segment's stick starts, and which way it points. */
const POSES: Readonly<Record<string, string>> = {
  a: 'translate(12 6)',
  b: 'translate(46 44) rotate(-90)',
  c: 'translate(46 86) rotate(-90)',
  d: 'translate(42 92) rotate(180)',
  e: 'translate(8 54) rotate(90)',
  f: 'translate(8 12) rotate(90)',
  g: 'translate(12 49)',
};

const segmentsOf = (digit: string) => new Set(digit === ' ' ? '' : SEGMENTS[Number(digit)]);

/** The pose is on an outer group, which leaves the inner one's transform to the animation. */
const stick = (segment: string, state: string) => (
  <g key={segment} transform={POSES[segment]}>
    <g class={`stick ${state}`}>
      <line x1="-1" x2="29" />
      <ellipse cx="29" rx="4.2" ry="3.6" />
    </g>
  </g>
);

const matchsticks: Painter = (before, done) => {
  const lit = [...before].map(segmentsOf);
  for (const step of done) {
    if (step.type === 'digit') lit[step.place - 1] = segmentsOf(step.to);
    if (step.type === 'stick') {
      lit[step.from.place - 1].delete(step.from.segment);
      lit[step.to.place - 1].add(step.to.segment);
    }
  }
  return lit.map((now, i) => {
    const first = segmentsOf(before[i]);
    return (
      <svg key={i} viewBox="-5 0 64 98" aria-hidden="true">
        {[...first].filter((segment) => !now.has(segment)).map((segment) => stick(segment, 'gone'))}
        {[...now].map((segment) => stick(segment, first.has(segment) ? '' : 'moved'))}
      </svg>
    );
  });
};

/** A letter whose place has been taken waits above it, until its own step comes. */
const tiles: Painter = (before, done) => {
  const moves = done.filter((step) => step.type === 'letter');
  return [...before].map((letter, i) => {
    const hasLeft = moves.some(({ from }) => from === i + 1);
    const arrived = moves.find(({ to }) => to === i + 1)?.letter;
    return (
      <span key={i} class="slot">
        {!hasLeft && <span class={arrived ? 'tile lifted' : 'tile'}>{letter}</span>}
        {arrived ? <span class="tile moved">{arrived}</span> : hasLeft && <span class="tile gone" />}
      </span>
    );
  });
};

const PAINTERS: Record<Problem['picture'], Painter> = { matchsticks, tiles };

/** The last is where the step lands. */
function placesOf(step: Step | undefined): number[] {
  if (step?.type === 'letter') return [step.from, step.to];
  if (step?.type === 'stick') return [step.from.place, step.to.place];
  return step ? [step.place] : [];
}

/** The numbered places after `count` steps, with those of the last step marked. */
export function paint(kind: Problem['picture'], { before, answer, steps }: Explanation, count: number): VNode[] {
  const current = placesOf(steps[count - 1]);
  const marksOf = (place: number) =>
    place === current.at(-1) ? 'current landing' : current.includes(place) ? 'current' : '';
  return PAINTERS[kind](before.padStart(answer.length), steps.slice(0, count)).map((node, i) => (
    <span key={i} class={`place ${marksOf(i + 1)}`}>
      {node}
      {i + 1}
    </span>
  ));
}
