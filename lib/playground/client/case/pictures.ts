import type { Explanation } from '../../../answers/explanation.js';
import { SEGMENTS } from '../../../problems/matchstick-number/digits.js';
import type { Problem, Step } from '../../../problems/problem.js';
import { element, svgElement } from '../dom.js';

/** One node for each place of the answer, as things stand after the steps that are `done`. */
type Painter = (before: string, done: readonly Step[]) => Element[];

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

const segmentsOf = (digit: string): Set<string> => new Set(digit === ' ' ? '' : SEGMENTS[Number(digit)]);

function stick(segment: string, state: string): SVGElement {
  const shaft = svgElement('line', { x1: '-1', x2: '29' });
  const head = svgElement('ellipse', { cx: '29', rx: '4.2', ry: '3.6' });
  // The pose is on an outer group, which leaves the inner one's transform to the animation.
  return svgElement('g', { transform: POSES[segment] }, svgElement('g', { class: `stick ${state}` }, shaft, head));
}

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
    const gone = [...first].filter((segment) => !now.has(segment)).map((segment) => stick(segment, 'gone'));
    const present = [...now].map((segment) => stick(segment, first.has(segment) ? '' : 'moved'));
    return svgElement('svg', { viewBox: '-5 0 64 98' }, ...gone, ...present);
  });
};

/** A letter whose place has been taken waits above it, until its own step comes. */
const tiles: Painter = (before, done) => {
  const moves = done.filter((step) => step.type === 'letter');
  const tile = (letter: string, state: string): HTMLElement => element('span', { class: `tile ${state}` }, letter);
  return [...before].map((letter, i) => {
    const hasLeft = moves.some(({ from }) => from === i + 1);
    const arrived = moves.find(({ to }) => to === i + 1)?.letter;
    if (arrived === undefined) return element('span', { class: 'slot' }, hasLeft ? tile('', 'gone') : tile(letter, ''));
    return element('span', { class: 'slot' }, ...(hasLeft ? [] : [tile(letter, 'lifted')]), tile(arrived, 'moved'));
  });
};

function placesOf(step: Step | undefined): number[] {
  if (step?.type === 'letter') return [step.from, step.to];
  if (step?.type === 'stick') return [step.from.place, step.to.place];
  return step ? [step.place] : [];
}

export function paint(kind: Problem['picture'], { before, answer, steps }: Explanation, count: number): Element[] {
  const current = placesOf(steps[count - 1]);
  return { matchsticks, tiles }
    [kind](before.padStart(answer.length), steps.slice(0, count))
    .map((node, i) =>
      element('span', { class: current.includes(i + 1) ? 'place current' : 'place' }, node, String(i + 1)),
    );
}
