import type { Prompt } from '../problem.js';
import { type Rule, SEGMENTS, STICKS } from './digits.js';

const COUNTS = `The digits take these numbers of sticks: ${STICKS.map((sticks, digit) => `${digit} takes ${sticks}`).join(', ')}.`;
const SHAPES = `Each digit is drawn as on a seven-segment display, with one stick a segment. The segments are a (top), b (upper right), c (lower right), d (bottom), e (lower left), f (upper left) and g (middle). The digits use: ${SEGMENTS.map((lit, digit) => `${digit} = ${lit}`).join(', ')}.`;
const GOAL = `Each of the given places must still hold a digit, though not necessarily the same one; a leading zero is a place like any other. New digits may be added, but only on the left. Find the largest number that at most k moves can make.`;

const rules = (digits: string, moves: string): string =>
  `You are given a row of digits laid out in matchsticks, and a number k. ${digits}\n\n${moves}\n\n${GOAL}`;

const PROMPTS: Readonly<Record<Rule, Prompt>> = {
  statement: {
    rules: rules(
      COUNTS,
      'A move adds one stick from an endless supply, or throws one away. Changing a digit costs the difference between the two numbers of sticks, so a change between digits with equally many sticks is free. A new digit costs as many moves as it has sticks.',
    ),
    example: {
      text: '30',
      k: 3,
      answer: '759',
      how: 'The new 7 costs 3 moves. 3 becomes 5, and 0 becomes 9, for free.',
    },
  },
  conserved: {
    rules: rules(
      COUNTS,
      'A move takes one stick out of a digit and puts it into another digit, old or new. No stick may be added or left over. Rearranging the sticks within a digit is free. So the moves are the total of the sticks that the old digits lose.',
    ),
    example: {
      text: '30',
      k: 2,
      answer: '179',
      how: '3 becomes 7, which frees 2 sticks for the new 1. 0 becomes 9 for free.',
    },
  },
  segments: {
    rules: rules(
      SHAPES,
      'A move picks up one stick and lays it on an empty segment of any digit, old or new. No stick may be added or left over. So the moves are the number of segments that held a stick at the start and hold none at the end.',
    ),
    example: {
      text: '30',
      k: 2,
      answer: '170',
      how: '3 becomes 7 by giving up d and g, and these 2 sticks make the new 1.',
    },
  },
};

export const prompt = (rule: Rule): Prompt => PROMPTS[rule];
