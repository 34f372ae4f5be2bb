import type { Contest, Problem } from '../problem.js';
import { changesUnder } from './changes.js';
import { corners } from './corners.js';
import { DIGITS, type Rule } from './digits.js';
import { draw, steps } from './explain.js';
import { measure } from './measure.js';
import { prompt } from './prompt.js';
import { shapes } from './shapes.js';
import { largestByMoving, mostFreed } from './solve-moving.js';
import { largestByStatement } from './solve-statement.js';

const TASK_CODES = { statement: 'mn_sta', conserved: 'mn_con', segments: 'mn_seg' };

const contest = (rule: Rule): Contest =>
  rule === 'segments'
    ? { layout: 'text k', maxN: 500, maxK: 3500, leadingZero: false }
    : { layout: 'n k text', maxN: 100_000, maxK: 1_000_000_000, leadingZero: true };

export const matchstickNumber: Problem<'matchstick-number', 'digits', Rule> = {
  name: 'matchstick-number',
  title: 'Matchstick number',
  description: 'The largest number that at most k moves make of digits laid out in matchsticks.',
  field: 'digits',
  label: 'Digits',
  alphabet: { symbols: DIGITS, description: 'a digit, 0 to 9' },
  goal: 'largest',
  canGrow: true,
  rules: ['statement', 'conserved', 'segments'],
  ruleNotes: {
    statement: 'Sticks may be made or thrown away, at one move each.',
    conserved: 'Sticks are only moved, and a digit is just a number of them.',
    segments: 'Real sticks on a table: each goes from one segment to another.',
  },
  picture: 'matchsticks',
  version: 1,
  samples: [
    { text: '2026', k: 5 },
    { text: '508', k: 2 },
    { text: '1', k: 3 },
  ],
  shapes,
  taskCode: (rule) => TASK_CODES[rule],
  contest,
  corners: (rule) => corners(rule, contest(rule)),
  solve: (text, k, rule) =>
    rule === 'statement' ? largestByStatement(text, k) : largestByMoving(text, k, changesUnder(rule)),
  prompt,
  answerLength: (text, k, rule) =>
    text.length + ((rule === 'statement' ? k : mostFreed(text, k, changesUnder(rule))) >> 1),
  slips: (text, word) => Math.max(0, text.length - word.length),
  measure,
  steps,
  draw,
};
