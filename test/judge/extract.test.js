import { describe, expect, test } from 'vitest';
import { extractAnswer } from '../../lib/judge/extract.js';
import { findProblem } from '../../lib/problems/registry.js';

const [WORDS, STICKS] = ['dictionary-order', 'matchstick-number'].map(findProblem);

// In these model-written replies, X stands for the answer that is given, and Y for another.
describe.each([
  [WORDS, 'dehloworll', 'dehlloworl', 10],
  [STICKS, '715959', '115959', 4],
])('$name', ({ alphabet }, given, other, n) => {
  const fill = (text) => text.replaceAll('X', given).replaceAll('Y', other);
  const taken = (reply, extraction) => extractAnswer(fill(reply), alphabet, n, extraction).answer;

  test.each([
    'So we get $\\boxed{X}$.',
    '\\[ \\boxed{\\text{"X"}} \\]',
    '\\fbox{X.}',
    'First \\boxed{Y}, no: \\boxed{X}. Done 5',
    '\\boxed{Y} <answer>\nX\n</answer> bye',
    '<answer>Y</answer> or \\boxed{X}',
    '<answer>$\\boxed{X}$</answer>',
    '<ANSWER>**X**</ANSWER>',
    '<answer>\n```text\nX\n```\n</answer>',
    'A stop sequence ate the end. <answer>X',
    '<answer>X</answer> I used <answer> tags as asked.',
    '\\boxed{X} I put it in \\boxed{} as asked.',
    '```json\n{"steps": "not Y", "answer": "X"}\n```',
    "{'final_answer': 'X'}",
    '\\boxed{Y} is too costly. Final answer: X\n\nNothing does better.',
    '**Final Answer:** `X`',
    '### Final answer:\n\n\\[\nX\n\\]\nDone.',
    'Final Answer: The final answer is $X$. I hope it is correct.',
    'Final answer: the best one is **X**.',
    '## Final answer:\nThe best one is:\n\n**X**\n\nDone.',
    '\\boxed{X} My final answer is in the box above.',
    '\\boxed{X} So the final answer is correct.',
    'Answer: X (all moves used)',
    'Answer: X, which uses every move.',
    'Two moves.\n#### X\nThat is all.',
    '\\boxed{X}\n#### Why this works\n#### 2. Check\n#### Explanation',
    '\\boxed{X} Let me check the answer: it holds.',
    '<think>\\boxed{Y}</think>Answer: X',
    '\\boxed{X}<thinking>or \\boxed{Y}</thinking>',
  ])('%j marks its answer', (reply) => {
    expect([taken(reply, 'extract'), taken(reply, 'marked')]).toEqual([given, given]);
  });

  test.each([
    'X',
    'So it is **X**.',
    'It is \\( X \\)。',
    'It is $\\mathbf{X}$<|im_end|>',
    'X</s>',
    '```\nX\n```\nThat uses every move.',
    'The best is **X**, which uses every move.',
    'Not **Y**. Move **2** instead, giving X',
    'I could say \\boxed{Y}.</think>X',
  ])('%j gives its answer only to extract', (reply) => {
    expect([taken(reply, 'extract'), taken(reply, 'marked')]).toEqual([given, '']);
  });

  test.each([
    '',
    'I cannot do it.',
    '<think>It may be \\boxed{X}, but',
    '\\boxed{X} <think>X',
    '<think>X</think>',
    '\\boxed{X} is too costly, so it is \\boxed{1',
    '\\boxed{X} is too costly, so <answer>',
    '{"answer": "X',
    '{"steps": "\\\\boxed{X}", "answer": null}',
  ])('%j has no answer', (reply) => {
    expect(extractAnswer(fill(reply), alphabet, n)).toEqual({ answer: '', missing: expect.any(String) });
  });

  test.each([
    ['\\boxed{-X}', '-X'],
    ['\\boxed{X.5}', 'X.5'],
    ['<answer>Y or X</answer>', 'Y or X'],
    ['Final answer: X (or Y)', 'X (or Y'],
    ['Final answer: X, Y', 'X, Y'],
    ['#### Y or X', 'Y or X'],
    ['\\boxed{~~X~~}', '~~X~~'],
  ])('%j keeps its meaning', (reply, answer) => {
    expect(taken(reply)).toBe(fill(answer));
  });

  test('in a reply that was cut short, only a closed mark counts', () => {
    const replies = ['X', '<answer>X', 'Answer: X', '<answer>X</answer> since', 'Answer: X\nsince'];
    expect(replies.map((reply) => taken(reply, 'cutShort'))).toEqual(['', '', '', given, given]);
  });
});

test.each([
  ['It is 715,959.', '715959'],
  ['It is 715\u202f959', '715959'],
  ['\\boxed{1{,}715{,}959}', '1715959'],
  ['{"answer": 11997.0}', '11997'],
  ['So it is **007**.', '007'],
  ['\\boxed{7 1}', '7 1'],
  ['\\boxed{7,1}', '7,1'],
  ['\\boxed{71.000}', '71.000'],
  ['it is -71', '-71'],
  ['about 7.1', '7.1'],
  ['it is 7', '7'],
  ['\\boxed{71} No, the final answer is 77 after all.', '77'],
  ['Answer: 71 million', '71 million'],
])('the number in %j is %j', (prose, answer) => {
  expect(extractAnswer(prose, STICKS.alphabet, 2).answer).toBe(answer);
});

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
  '`',
  '* a',
  ' ',
  '1',
  ',000',
  '.0',
  '\\text{',
  '<|',
])('4 MB of %j is read', (unit) => {
  const flood = unit.repeat(4_000_000 / unit.length);
  expect(extractAnswer(`${flood} \\boxed{71}`, STICKS.alphabet, 2).answer).toBe('71');
  for (const start of ['', '1', 'Answer: 1 '])
    expect(extractAnswer(`${start}${flood}x`, STICKS.alphabet, 2).answer).not.toBe('71');
});
