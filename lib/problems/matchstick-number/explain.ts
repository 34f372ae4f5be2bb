import type { Slot, Step } from '../problem.js';
import { COST, type Rule, SEGMENTS, STICKS, segmentsOnlyIn } from './digits.js';

const DIGITS_PER_LINE = 18;
const SEGMENT_NAMES: Readonly<Record<string, string>> = {
  a: 'top',
  b: 'upper right',
  c: 'lower right',
  d: 'bottom',
  e: 'lower left',
  f: 'upper left',
  g: 'middle',
};

interface Place {
  readonly place: number;
  /** Null for a new place. */
  readonly from: string | null;
  readonly to: string;
}

export function steps(text: string, answer: string, rule: Rule): Step[] {
  const added = answer.length - text.length;
  const changed = [...answer]
    .map((to, i): Place => ({ place: i + 1, from: i < added ? null : text[i - added], to }))
    .filter(({ from, to }) => from !== to);
  if (rule === 'segments') return stickSteps(changed);
  // Givers come first, so that no step uses a stick that is not free yet.
  const ordered = [...changed.filter((place) => gain(place) < 0), ...changed.filter((place) => gain(place) >= 0)];
  return ordered.map((place) => digitStep(place, rule));
}

function gain({ from, to }: Place): number {
  return STICKS[Number(to)] - (from === null ? 0 : STICKS[Number(from)]);
}

function digitStep(change: Place, rule: Rule): Step {
  const { place, from, to } = change;
  const sticks = gain(change);
  const newDigitCost = rule === 'statement' ? sticks : 0;
  const cost = from === null ? newDigitCost : COST[rule][Number(from)][Number(to)];
  const what = from === null ? `a new ${to}` : `${from} becomes ${to}`;
  const amount = `${Math.abs(sticks)} ${Math.abs(sticks) === 1 ? 'stick' : 'sticks'}`;
  const effect = sticks === 0 ? 'with the same sticks' : `${sticks > 0 ? 'taking' : 'giving'} ${amount}`;
  return { type: 'digit', ...change, cost, text: `place ${place}: ${what}, ${effect} (cost ${cost})` };
}

function stickSteps(changed: readonly Place[]): Step[] {
  const taken: Slot[] = [];
  const laid: Slot[] = [];
  for (const { place, from, to } of changed) {
    const before = from === null ? '' : SEGMENTS[Number(from)];
    const after = SEGMENTS[Number(to)];
    taken.push(...segmentsOnlyIn(before, after).map((segment) => ({ place, segment })));
    laid.push(...segmentsOnlyIn(after, before).map((segment) => ({ place, segment })));
  }
  const name = ({ place, segment }: Slot): string => `the ${SEGMENT_NAMES[segment]} (${segment}) of place ${place}`;
  return taken.map((from, i) => {
    const to = laid[i];
    return { type: 'stick', from, to, cost: 1, text: `${name(from)} goes to ${name(to)}` };
  });
}

/** A space in `text` is a place that holds no digit yet. */
export function draw(text: string, changed: readonly boolean[]): string[] {
  const cells = [...text].map((digit, i) => {
    const lit = digit === ' ' ? '' : SEGMENTS[Number(digit)];
    const stroke = (segment: string): string => {
      if (!lit.includes(segment)) return ' ';
      return 'adg'.includes(segment) ? '_' : '|';
    };
    return [...[' a ', 'fgb', 'edc'].map((row) => row.replace(/[a-g]/g, stroke)), changed[i] ? ' ^ ' : '   '];
  });
  const lines: string[] = [];
  for (let start = 0; start < cells.length; start += DIGITS_PER_LINE) {
    const line = cells.slice(start, start + DIGITS_PER_LINE);
    lines.push(...line[0].map((_, row) => line.map((cell) => cell[row]).join(' ')));
  }
  return lines;
}
