import { expect, test } from 'vitest';
import { RULES } from '../problems/matchstick-number/twins.js';
import { misjudgedNumbers } from './twins.js';

test.each(RULES)('judges every short output of every number of up to two digits under %s', (rule) => {
  expect(misjudgedNumbers(rule, 2)).toEqual([]);
});
