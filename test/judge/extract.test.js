import { describe, expect, test } from 'vitest';
import { extractAnswer } from '../../lib/judge/extract.js';
import { findProblem } from '../../lib/problems/registry.js';

const [WORDS, STICKS] = ['dictionary-order', 'matchstick-number'].map(findProblem);

// In these model-written replies, X stands for the answer that is given, and Y for another.
describe.each([
  [WORDS, 'dehloworll', 'dehlloworl', 10],
  [STICKS, '715959', '115959', 4],
])('$name', (problem, given, other, n) => {
  const parsed = { problem, text: given.slice(0, n) };
  const fill = (text) => text.replaceAll('X', given).replaceAll('Y', other);
  const taken = (reply, extraction) => extractAnswer(fill(reply), parsed, extraction).answer;
  const inBothModes = (reply) => ({ extract: taken(reply, 'extract'), marked: taken(reply, 'marked') });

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
    '<answer>X</answer> I put it between <answer> and </answer> as asked.',
    '<answer>X</answer> It is inside "<answer>" and "</answer>".',
    'It is <|begin_of_box|>X<|end_of_box|>, in 2 moves.',
    '<answer><|begin_of_box|>X<|end_of_box|></answer>',
    '**Correct Answer:** X\nAn incorrect answer: Y',
    'Final answer: X because no move is left',
    '\\boxed{X}\nWhy this is the correct answer: one move is left.',
    '<answer>X</answer>\n为什么这是正确答案：因为还有一步。',
    '<|channel|>final<|message|>Answer: X<|return|>',
    '先试Y。\n答案：X',
    '所以最终答案是：**X**，用了5步。',
    '答案：X（用了5步）\n验证答案：可以',
    '答案：最好的结果是X。',
  ])('%j marks its answer', (reply) => {
    expect(inBothModes(reply)).toEqual({ extract: given, marked: given });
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
    'analysisA draft: \\boxed{Y}.assistantfinalX',
    '<|begin_of_solution|>X<|end_of_solution|>',
    'End with the answer between <answer> and </answer>.\nIt is X.',
    'The answer is X because no move is left.',
    'No move is left, so the answer is X, as we saw. That is all',
    'The correct answer is:\n\nX\n\nIt uses 3 ideas',
    'The answer is X with no move left.',
    '所以结果是X。',
    '答案是X，用了5步。',
  ])('%j gives its answer only to extract', (reply) => {
    expect(inBothModes(reply)).toEqual({ extract: given, marked: '' });
  });

  test.each([
    'The answer is X or Y, I think so',
    'The answer is not X at all',
    'Maybe the answer is X. Let me see',
    "I don't know that the answer is X. Let me see",
    'If the answer is X. Let me see',
    'The answer is X if swaps are free',
    'The answer is X, which is not easy to show',
    'The answer is X? Let me see',
    'The answer is X. Wait, that is too dear',
    'The answer is X, Y and so on',
    '答案是X或Y吗',
    '答案：X或Y',
    'The answer is X. But that is too dear',
    'The answer is X. No, that takes more moves',
    'If I am right, the answer is X. Let me see',
    'It could be that the answer is X. Let me see',
    'The answer is X at least',
    'Final answer: X since that is the best, or maybe Y',
    '假设答案是X，那么需要四步。',
    '答案：X不行',
    'X不对。',
    'X万',
    'It is <|begin_of_box|>X',
  ])('%j does not give it', (reply) => {
    expect(taken(reply)).not.toBe(given);
  });

  test.each([
    ['<think>', '</think>'],
    ['[THINK]', '[/THINK]'],
    ['<reasoning>', '</reasoning>'],
    ['<thought>', '</thought>'],
    ['<seed:think>', '</seed:think>'],
    ['◁think▷', '◁/think▷'],
    ['<|begin_of_thought|>', '<|end_of_thought|>'],
    ['<|START_THINKING|>', '<|END_THINKING|>'],
    ['<|channel>thought\n', '<channel|>'],
    ['<|channel|>analysis<|message|>', '<|end|><|start|>assistant<|channel|>final<|message|>'],
  ])('reasoning from %j to %j is never the answer', (opening, closing) => {
    const otherPair = opening === '<thought>' ? '<think></think>' : '<thought></thought>';
    expect({
      closed: taken(`${opening}\\boxed{Y}${closing}X`),
      openedInPrompt: taken(`\\boxed{Y}${closing}X`),
      afterTheAnswer: taken(`\\boxed{X}${opening}\\boxed{Y}${closing}`),
      cutOff: taken(`${opening}Perhaps \\boxed{X}, but`),
      cutOffAfterOtherPair: taken(`${opening}${otherPair} \\boxed{X}, but`),
    }).toEqual({ closed: given, openedInPrompt: given, afterTheAnswer: given, cutOff: '', cutOffAfterOtherPair: '' });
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
    expect(extractAnswer(fill(reply), parsed)).toEqual({ answer: '', missing: expect.any(String) });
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
    const open = ['X', '<answer>X', 'Answer: X', 'The answer is X. So'];
    const closed = ['<answer>X</answer> since', 'Answer: X\nsince'];
    for (const reply of open) expect(taken(reply, 'cutShort'), reply).toBe('');
    for (const reply of closed) expect(taken(reply, 'cutShort'), reply).toBe(given);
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
  expect(extractAnswer(prose, { problem: STICKS, text: '41' }).answer).toBe(answer);
});

test('the word "and" can be an answer in tags', () => {
  expect(extractAnswer('<answer>and</answer>', { problem: WORDS, text: 'dna' }, 'marked').answer).toBe('and');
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
  '[THINK][/THINK]',
  'the answer is ',
  '答案：',
  '是',
])('4 MB of %j is read', (unit) => {
  const flood = unit.repeat(4_000_000 / unit.length);
  expect(extractAnswer(`${flood} \\boxed{71}`, { problem: STICKS, text: '41' }).answer).toBe('71');
  for (const start of ['', '1', 'Answer: 1 '])
    expect(extractAnswer(`${start}${flood}x`, { problem: STICKS, text: '41' }).answer).not.toBe('71');
});
