import type { Problem } from '../problem.js';
import { corners } from './corners.js';
import { draw, steps } from './explain.js';
import { LETTERS, measure, slips } from './measure.js';
import { prompt } from './prompt.js';
import { shapes } from './shapes.js';
import { smallestRearrangement } from './solve.js';

export const dictionaryOrder: Problem<'dictionary-order', 's', null> = {
  name: 'dictionary-order',
  title: 'Dictionary order',
  description: 'The smallest rearrangement of a word that changes at most k places.',
  field: 's',
  label: 'Letters',
  alphabet: { symbols: LETTERS, description: 'a lowercase letter, a to z' },
  goal: 'smallest',
  canGrow: false,
  rules: [null],
  picture: 'tiles',
  version: 1,
  samples: [
    { text: 'atcoder', k: 2 },
    { text: 'helloworld', k: 3 },
    { text: 'atcoder', k: 7 },
  ],
  shapes,
  taskCode: () => 'do',
  contest: () => ({ layout: 'n k text', maxN: 100, maxK: 'n', leadingZero: true }),
  solve: smallestRearrangement,
  corners,
  prompt,
  slips,
  measure,
  steps,
  draw,
};
