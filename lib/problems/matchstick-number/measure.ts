import type { Measure, Output } from '../problem.js';
import { COST, DIGIT_0, type Rule, STICKS } from './digits.js';

/** The moves that make `output`, whose last n digits stand in the old places. */
export function measure(text: string, output: Output, rule: Rule): Measure {
  if (output.length < text.length) {
    return { illegal: `too few places: the output has ${output.length}, but all ${text.length} must hold a digit` };
  }
  const costs = COST[rule];
  let moves = 0;
  let sticksBefore = 0;
  let sticksInOldPlaces = 0;
  for (let i = 0; i < text.length; i++) {
    const from = text.charCodeAt(i) - DIGIT_0;
    const to = output.tail.charCodeAt(i) - DIGIT_0;
    moves += costs[from][to];
    sticksBefore += STICKS[from];
    sticksInOldPlaces += STICKS[to];
  }
  const sticksAfter = output.counts.reduce((sum, count, digit) => sum + count * STICKS[digit], 0);

  if (rule === 'statement') return { moves: moves + sticksAfter - sticksInOldPlaces };
  if (sticksAfter === sticksBefore) return { moves };
  const fate = sticksAfter > sticksBefore ? 'made' : 'lost';
  return { illegal: `sticks are ${fate}: the output has ${sticksAfter}, but the input has ${sticksBefore}` };
}
