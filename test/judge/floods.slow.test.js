import { expect, test } from 'vitest';
import { extractAnswer } from '../../lib/judge/extract.js';
import { findProblem } from '../../lib/problems/registry.js';

const STICKS = findProblem('matchstick-number');

// Work that grew with the square of the length would take hours here, and so time out.
test.each([
  '\\boxed{',
  '\\boxed{}',
  '{',
  '<answer>',
  '<think></think>',
  '"answer":',
  'Answer: \n',
  '\n#### ',
  '**',
  '**11** ',
  '**a',
  '**11**. ',
  `**${'41;'.repeat(99)}x** `,
  '`',
  '* a',
  ' ',
  '1',
  ',000',
  '.0',
  '\\text{',
  '<|',
  '[THINK][/THINK]',
  'the answer is ',
  '答案：',
  '是',
  '。',
  '11 ',
  '11, ',
  'is:\n',
  '✅',
  'final answer is a b ',
  'not ',
  '|>####',
])('4 MB of %j is read', (unit) => {
  const flood = unit.repeat(4_000_000 / unit.length);
  expect(extractAnswer(`${flood} \\boxed{71}`, { problem: STICKS, text: '41' }).answer).toBe('71');
  for (const start of ['', '1', 'Answer: 1 '])
    expect(extractAnswer(`${start}${flood}x`, { problem: STICKS, text: '41' }).answer).not.toBe('71');
});

test.each(['\\boxed{}', '\n#### no not ( is not ( is 5, it 5, it', '\nAnswer: yes, it is', '"answer": "" '])(
  'a box stands before 4 MB of %j',
  (unit) => {
    const reply = `\\boxed{71}${unit.repeat(4_000_000 / unit.length)}`;
    expect(extractAnswer(reply, { problem: STICKS, text: '41' }, 'marked')).toEqual({ answer: '71' });
  },
);

test('an answer of 100 million digits is found in a sentence', () => {
  const answer = `${'1'.repeat(100_000_000)}9`;
  const found = extractAnswer(`So it is **${answer}**, in 3 moves.`, { problem: STICKS, text: '0' }).answer;
  expect(found === answer).toBe(true);
});

test.each(['It’s X.', 'Answer: X, and that’s all', 'That’s \\boxed{7}. The final answer is X, I think.'])(
  'a word of nine million digits is found in %j',
  (reply) => {
    const answer = '1'.repeat(9_000_000);
    const found = extractAnswer(reply.replace('X', answer), { problem: STICKS, text: '0' }).answer;
    expect(found === answer).toBe(true);
  },
);
