import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractAnswer } from '../../lib/judge/extract.js';
import { findProblem } from '../../lib/problems/registry.js';
import { parseLines } from '../support/rows.js';

const [WORDS, STICKS] = ['dictionary-order', 'matchstick-number'].map(findProblem);

// In these model-written replies, X stands for the answer that is given, Y for another, and Z for one with a symbol dropped.
describe.each([
  [WORDS, { X: 'dehloworll', Y: 'dehlloworl', Z: 'dehloworl', INPUT: 'helloworld' }],
  [STICKS, { X: '715959', Y: '115959', Z: '7159', INPUT: '20266' }],
])('$name', (problem, values) => {
  const given = values.X;
  const parsed = { problem, text: values.INPUT };
  const fill = (text) => text.replace(/[XYZ]|INPUT/g, (name) => values[name]);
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
    'Final Answer: **X** ✅',
    'Answer: 👉 X 👍🏽 ❤️',
    'Answer: X with no moves left',
    'Final answer: X — no better one exists',
    'Final answer: X. It uses 5 moves. That is all. Ask for more. Bye.',
    '最终答案：**X**（不能更好）',
    '<FINAL_ANSWER>X</FINAL_ANSWER>',
    '{"answer": ["X"]}',
    '\\boxed{X}\n#### 1️⃣ One swap gives Y',
    '\\boxed{X}\n#### 验证\n先得到 Y',
    '<|content_text|><answer>X</answer><|end_message|>',
    '<answer>X</answer>\nVerification of the final answer: all moves are used.',
    '<answer>X</answer>\nVerification of the final answer: from INPUT, no move is left.',
    '<answer>X</answer>\nAnswer: yes, it is optimal',
    '<answer>X</answer>\n```python\nanswer: str = solve(s)\n```',
    '<answer>X</answer> Wait, that is wrong. It is Y.',
    '**Final answer: X** Let me know if you need more.',
    'Final answer: X, but it uses every move.',
    'Final answer: X - no better one exists',
    'Final answer: X (from INPUT). X takes 2 + 3 moves or fewer.',
    '**Final answer:**\n- X',
    '\\boxed{X}\n#### 2. One swap gives Y',
    '\\boxed{X}\n#### 步骤：\nY',
    'FINAL_ANSWER: X',
    '\\boxed{X}\nif best == final_answer:\n    break',
    '***ANSWER***: X',
    '***Final answer***: X',
    'Answer: Y\nWait.\nRevised answer: X',
    'Answer: Y\nWait.\n**Updated answer:**\nX',
    '\\boxed{Y} Here is my **corrected answer:** X',
    '## Final Answer\n\n**X**\n\nWith one move fewer we only reach Y.',
    '**Answer**\n$$\nX\n$$',
    '<answer>X</answer>\n## Answer\nDone.',
    '<answer>X</answer>\nFinal answer: not X',
    '<answer>X</answer> Let me verify the final answer: INPUT → X ✓',
    '<answer>X</answer>\n**Answer:** With these moves, we get X.',
    '\\boxed{Y}\nFinal answer: X\nSo the final answer is correct.',
    '\\boxed{X} The final answer is Y. No, the final answer is X.',
    '\\boxed{N = X}\nThe final answer is X.',
    '<answer>The final answer is X</answer>',
    'Answer: Y\nWait. The final answer is X.',
  ])('%j marks its answer', (reply) => {
    expect(inBothModes(reply)).toEqual({ extract: given, marked: given });
  });

  test.each([
    'X',
    'So it is **X**.',
    'So it is \x1b[32mX\x1b[0m.',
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
    'The answer is **X**, which changes at most 3 positions.',
    'The answer is X since k is 3',
    'The answer is X, not Y.',
    'The answer is X, because two moves cannot reach Y.',
    'The answer is X. Y would be larger but needs 6 moves.',
    'The answer is X. No number larger than X is reachable.',
    'The answer is X. It uses 5 moves. It cannot be improved. Hope this helps!',
    'The answer is X. Counting the moves gives 5.',
    'The answer is Y. Wait, that is wrong. The answer is X.',
    'Maybe Y? No. It is X.',
    'Not Y, but X.',
    'We get X rather than Y.',
    'After trying each option I get X.',
    'I think the answer is X.',
    "The answer is X. Don't hesitate to ask for more.",
    'The answer is X. The runner-up is Y.',
    'The answer is Y. The answer is X.',
    'The count between Y and 99999 (inclusive) is X.',
    'There are X ways from Y on.',
    'The total is X (and 5 + 5 = Y).',
    'So it is X - no better one exists.',
    '- X uses every move.',
    `${'我们移动一根，'.repeat(200)}所以答案是X。`,
    `${'one step gives 11,\n'.repeat(200)}so the answer is X.`,
    'That gives Y. One more swap gives X.',
    'So we get X. It is simple.',
    'So we get X. The answer is correct.',
    'So INPUT becomes X.',
    'The best is X. We started from INPUT.',
    'With no moves left, X is the best.',
    '700000 + 15959 = X',
    '3. X (no more moves)',
    '## Result\n\n**X**\n\nAll moves are used.',
    '答案是X，不是Y。',
    'Y需要6步，不行。所以答案是X。',
    'It is X<turn|>',
    '<|open|>response<|sep|>X<|close|>response<|sep|><|close|>message<|sep|>',
    'Here is my thought process: \\boxed{Y} Here is my response: X',
    'Final answer: the best one is **X**.',
    '## Final answer:\nThe best one is:\n\n**X**\n\nDone.',
    '答案：最好的结果是X。',
    'Final answer: INPUT → X',
    '\\boxed{\\text{The answer is X}}',
    '\\boxed{N = X}',
    '{"answer": "It is X, not Y"}',
    '\\boxed{Y} Wait. The final answer is X.',
    '\\boxed{Y} Wait. The final answer is X. So the final answer is correct.',
    '<answer>Y</answer>\nFinal answer: X (one more move)',
    '{"answer": "Y"}\n#### X',
    '\\boxed{Y}\n## Final Answer\nX',
    '## Answer\n**Steps**\nFirst try Y. So it is X.',
    '## Answer\nINPUT→X',
    'The answer is **X**.\n- Start with INPUT.\n- One move gives Y.\n- Go on.\n- Go on.\n- All moves are spent.',
    `The answer is X.\n${'One move gives Y.\n'.repeat(100)}`,
    'The answer is Y. Wait, a move is left. Count again. Use it. That gives X.',
    'The best with no more than 3 moves is X.',
    'The best with 3 or fewer moves is X.',
    'The best in 3 moves or less is X.',
    'After one move, the result is Y. A second move gives X.',
    'With one move, the maximum is Y. A second move gives X. Hope this helps!',
    'With fewer moves the best is Y. We have more. Go on. Count again. Spend the rest. This gives X.',
    'The largest one is X. Take one. Take another. None is left. You could stop early, but Y is worse.',
    'The largest one is X. Take one. That gives Y. Take another. Put it first. None is left.',
    'The answer is Y. Wait, a move is left. The best is X.',
    'The answer is X. With one move fewer, the best is Y.',
    'The answer is Y. Count the moves. One is left. Use it. Put it first.\n\nX',
    'X\n\nOne move fewer gives Y.',
    'INPUT\nOne move gives Y.\nThe next gives X.',
    'The best you can make is **X**. Getting to Y takes a third move.',
    'From **INPUT** we get **`X`**. With one move fewer, the best is Y.',
    'We can make **X**:\n- Take one.\n- That gives Y.\n- Take another.\n- Put it first.\n- Done.',
    'That gives **X**, which beats one such as Y. So **X** it is. The runner-up is Y.',
    'One move gives **Y**. The next gives **X**.',
    'One move gives **Y**. Go on. So the answer is X.',
    'Try **Y**. Wait, that costs too much. We get X.',
    '**Y** is not in reach. We get X.',
    'Is it **Y**? We get X.',
    'One move gives **Y**.\n\n**Result: X**',
    'We get **X**.\n\n**Why not Y?** It takes one move more. That gives Y.',
    'One move gives at most **Y**, but there are more. So the largest one is X.',
    'The obvious answer is Y, but a move is left. The best one is **X**.',
    '- **Y**: one move.\n\nThe next gives X.',
    'The maximum is X. The runner-up is Y.',
    'The minimum is X. The runner-up is Y.',
    'Therefore, the maximum is X. This beats Y.',
    'After one move, the result is Y.\nThe next gives X.\n\n**X**',
    'With one move, the maximum is Y.\nBut there are more.\nTherefore, we get **X**.',
    'With one move, the largest is Y. There are more. Take one. Take another. Put it first.\n\n**X**',
    'The answer is **X**.\n\nWith one move, the maximum is Y.',
    'The answer is **X**.\n\nThis result is better than Y.',
    'Here is the corrected answer:\n\nOne move gives Y.\nThe next gives X.\n\nThe answer is **X**.',
  ])('%j gives its answer only to extract', (reply) => {
    expect(inBothModes(reply)).toEqual({ extract: given, marked: '' });
  });

  test.each([
    'The answer is X or Y, I think so',
    'The answer is X, or maybe Y.',
    'The answer is not X at all',
    'It is false that the answer is X.',
    'Maybe the answer is X. Let me see',
    "I don't know that the answer is X. Let me see",
    'If the answer is X. Let me see',
    'The answer is X if swaps are free',
    'The answer is X? Let me see',
    'The answer is X. Wait, that is too dear',
    'The answer is X, Y and so on',
    'The answer is X, Z and so on',
    '答案是X或Y吗',
    'It could be that the answer is X. Let me see',
    '假设答案是X，那么需要四步。',
    'X不对。',
    "The answer isn't X.",
    'The answer is not\nX',
    'There is no way to get X.',
    'X takes too many moves.',
    `We get **X${'!'.repeat(200)}**`,
    'X would need 6 moves.',
    'The answer is X ❌',
    'It is either Y or X.',
    'Both Y and X work.',
    'With one more move we would get X.',
    'I tried X first. It was too dear. I ran out of ideas. I give up.',
    'We get X. Then we go on. That is slow. Time is up. Bye.',
    'The answer is **X** + 1.',
    'The answer is X - 1.',
    'The answer is 2 * X.',
    'The answer is -X.',
    'The answer is X.5 then.',
    'The answer is \\frac{X}{2}.',
    'The answer is greater than X.',
    'The answer != X.',
    'The answer is no more than X.',
    'The answer is X or less.',
    'The answer is X. Let me count. One move is left. That changes things. It was wrong. I give up.',
    `The answer is X. Oops. ${'Let me count again. '.repeat(100)}`,
  ])('%j asserts no answer', (reply) => {
    expect(extractAnswer(fill(reply), parsed)).toEqual({ answer: '', missing: expect.stringContaining('conclusion') });
  });

  test.each([
    '<answer>Y or X</answer>',
    '<answer>X\nY</answer>',
    '<answer>X (Y)</answer>',
    '<answer>Z X</answer>',
    '\\boxed{X \\pm 1}',
    '\\boxed{\\text{not } X}',
    '{"answer": ["X", "Y"]}',
    '#### Y or X',
    '答案：X或Y',
    'Final answer: X (or Y)',
    'Final answer: X or 9',
    'Final answer: X + 1',
    'Final answer: X, Y',
    'Answer: Z X',
    '<answer>X (one try)</answer>\nFinal answer: not X',
  ])('the mark in %j is refused, and the reason quotes it', (reply) => {
    const refusal = { answer: '', missing: expect.stringMatching(/^the last mark holds more than one token: ".+"$/) };
    expect(extractAnswer(fill(reply), parsed, 'marked')).toEqual(refusal);
    expect(extractAnswer(fill(reply), parsed, 'extract')).toEqual(refusal);
  });

  test.each(['Y', 'INPUT'])('marked refuses a box that a later line contradicts with %s', (other) => {
    const reply = fill(`\\boxed{X} Wait. The final answer is ${other}.`);
    expect(extractAnswer(reply, parsed, 'marked').missing).toContain(`names another: "${values[other]}"`);
    expect(extractAnswer(reply, parsed, 'extract').answer).toBe(values[other]);
  });

  test.each([
    'Z',
    'The answer is Z, as no move is left.',
    'The answer is X. The answer is Z.',
    'So it is **Z**.',
    'Answer: Z (3 moves)',
    '\\boxed{X} No, the final answer is Z.',
  ])('%j gives its miscopied answer, to be judged', (reply) => {
    expect(taken(reply)).toBe(values.Z);
  });

  describe('sentences are ranked by points', () => {
    const FILLER = 'Take one. Take another. Put it first. Count them. ';
    /** For each number of points, a sentence that earns it. */
    const RUNGS = [
      [-2, 'It is Y, if you ask.'],
      [-1, 'It is **Y**, if you ask.'],
      [0, 'It is Y.'],
      [1, 'It is **Y**.'],
      [2, 'The best is Y.'],
      [3, 'The answer is Y.'],
      [4, 'The answer is **Y**.'],
    ];

    test.each([
      [3, 'Our answer is X.'],
      [3, 'The final string is X.'],
      [3, 'X is the answer.'],
      [4, '**X is the answer.**'],
      [0, 'X.'],
      ...['best', 'smallest', 'largest', 'maximum', 'minimum', 'result'].flatMap((best) => [
        [2, `The ${best} is X.`],
        [2, `X is the ${best}.`],
      ]),
      [2, 'The lexicographically smallest string that five changes can reach is X.'],
      [2, 'Therefore, the best is X.'],
      [2, 'No move is left, and so the best is X.'],
      [2, 'No move is left, so `X` is the very best.'],
      [0, 'With one move, the best is X.'],
      [0, 'The very very best is X.'],
      [0, 'The best move comes first, and it is X.'],
      [3, 'The best is **X**.'],
      [1, '**That gives X.**'],
      [0, 'That **gives X** now.'],
      [1, 'From Y we reach **X**.'],
      [0, 'From Y we **reach X**.'],
      [0, '- **X**: one move.'],
      [0, 'It is X, which beats **Y**.'],
      [1, 'The answer is X, as you would expect.'],
      [0, 'The best is X, as you could see.'],
      [-2, "You'd get X."],
      [0, "Swap 'd' to get X."],
    ])('%i for %j', (points, sentence) => {
      for (const [rival, rung] of RUNGS) {
        const winners = [`Go. ${rung} ${sentence} Bye.`, `Go. ${sentence} ${rung} Bye.`].map((reply) => taken(reply));
        expect(winners, rung).toEqual([points >= rival, points > rival].map((wins) => (wins ? given : values.Y)));
      }
    });

    test.each([
      ['The answer is X. The smallest overall is Y, but it needs 6 changes.', 'X'],
      ['Adding a 1 gives **Y**. We can do better, so the largest number is X.', 'X'],
      ['The answer is X. Only two letters actually move.', 'X'],
      ['The answer is X. Actually, one move is left.', ''],
      ['The answer is **Y**, but wait. That gives X.', 'X'],
      ['The answer is **Y**. Oops, it is X.', 'X'],
      ['It is X. The answer is not Y.', ''],
      ['It is X. The best is not Y.', 'X'],
      ['It is X. It is Y and Z.', ''],
      ['The best is Y.\n\nX', 'X'],
      ['X\n\nThe best is Y.', 'X'],
      ['**INPUT**\n\nThe best is Y.', 'INPUT'],
      ['INPUT\n\nIt is X.', 'X'],
      ['- **Y**: one move gives Y.\n\nThat leaves X.', 'X'],
      ['There are two:\n\n- **Y**: one move\n- **X**: two\n\nOf these we take X.', 'X'],
      ['1) **Y:** one move\n2) Then comes X.', 'X'],
      ['1) The best is X. One move gives Y.', 'X'],
      [`The best is X. ${FILLER}`, 'X'],
      [`It is X. ${FILLER}`, ''],
      [`Go. The answer is X. ${FILLER}`, ''],
      [`Go. **The answer is X.** ${FILLER}`, ''],
      [`Go.\n- **X**: one move. ${FILLER}`, ''],
      [`${FILLER.repeat(50)}The best is **X**. ${FILLER.repeat(50)}It is **Y**. ${FILLER.repeat(50)}`, 'X'],
      [`${FILLER.repeat(50)}The best is **Y**. ${FILLER.repeat(50)}Wait. It is **X**. ${FILLER.repeat(50)}`, 'X'],
      [`Go. The best is **X**. ${'It is **Y**. '.repeat(99)}`, 'X'],
      [`Go. The best is **X**. ${'It is **Y**. '.repeat(100)}`, 'Y'],
    ])('reply %# gives what the rule says', (reply, answer) => {
      expect(taken(reply)).toBe(fill(answer));
    });
  });

  test('the input counts only where it is stated as the answer', () => {
    const stated = [
      'The answer is INPUT.',
      'The smallest one is:\n\nINPUT',
      '**INPUT**\n\nEvery move makes it worse.',
      '<answer>INPUT (no change)</answer>',
      'No move helps. The result is INPUT.',
      'Getting **Y** takes two moves. So the best one is **INPUT**.',
    ];
    const restated = ['We start with INPUT.', 'The input is INPUT, and k is 0.', 'Input:\nINPUT'];
    for (const reply of stated) expect(taken(reply), reply).toBe(values.INPUT);
    for (const reply of restated) expect(taken(reply), reply).toBe('');
  });

  test('under marked, a list of guesses gives the guess in one fixed place or none, whatever the symbols are', () => {
    const { symbols } = problem.alphabet;
    const miscopied = fc
      .array(fc.tuple(fc.nat(given.length - 1), fc.constantFrom(...symbols)), { maxLength: 4 })
      .map((slips) => slips.reduce((word, [at, symbol]) => word.slice(0, at) + symbol + word.slice(at + 1), given));
    const opening = fc.constantFrom(
      ...[
        '<answer>',
        '\\boxed{',
        '"answer": "',
        '\nFinal answer: ',
        '\nAnswer: maybe ',
        'the final answer is ',
        '\n#### ',
        '\n## Answer\n',
      ],
    );
    const joint = fc.constantFrom(' ', ', ', '\n', ' or ', ' is wrong, so ', ' = ', '. ', '</answer>', '}', '" ');
    const slot = fc.record({ before: fc.oneof(opening, joint), after: joint, one: miscopied, other: miscopied });
    let compared = 0;
    const property = fc.property(fc.array(slot, { minLength: 2, maxLength: 6 }), (slots) => {
      // The same reply is written twice, with other guesses in it.
      const [first, second] = ['one', 'other'].map((side) => {
        const reply = slots.map((each) => each.before + each[side] + each.after).join('');
        const { answer } = extractAnswer(reply, parsed, 'marked');
        return slots.flatMap((each, place) => (each[side] === answer ? [place] : []));
      });
      if (first.length === 0 || second.length === 0) return;
      compared++;
      expect(first.filter((place) => second.includes(place))).not.toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
    expect(compared).toBeGreaterThan(300);
  });

  test.each([
    ['<think>', '</think>'],
    ['<mm:think>', '</mm:think>'],
    ['<think:opensource>', '</think:opensource>'],
    ['<longcat_think>', '</longcat_think>'],
    ['<ifm|think_fast>', '</ifm|think_fast>'],
    ['<|think:start|>', '<|think:end|>'],
    ['<|plamo:begin_think:plamo|>', '<|plamo:end_think:plamo|>'],
    ['<|open|>think<|sep|>', '<|close|>think<|sep|>'],
    ['<|inner_prefix|>', '<|inner_suffix|>'],
    ['to=self<|message|>', 'to=user<|message|>'],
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

  test('the end of a message closes reasoning only after its opening', () => {
    expect(taken('<|content_thinking|>\\boxed{Y}<|end_message|><|content_text|>X<|end_message|>')).toBe(given);
    expect(taken('X<|end_message|>')).toBe(given);
    expect(taken('<|content_thinking|>Perhaps \\boxed{X}, but')).toBe('');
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
    ['\\boxed{~~X~~}', '~~X~~'],
    ['X → Y', 'Y'],
    ['The answer is Y, because two moves cannot reach X.', 'Y'],
    ['答案是Y，因为两步无法得到X。', 'Y'],
    ['<answer>X</answer>\nFinal answer: the best one is Y.', 'Y'],
  ])('%j gives %j', (reply, answer) => {
    expect(taken(reply)).toBe(fill(answer));
  });

  test('in a reply that was cut short, only a closed mark counts', () => {
    const open = ['X', '<answer>X', 'Answer: X', 'The answer is X. So', 'Answer: the best is:\nX', '{"answer": X'];
    const closed = ['<answer>X</answer> since', '<answer>X</answer>\n## Answer\nThe be', 'Answer: X\nsince'];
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
  ['\\boxed{7 1}', ''],
  ['\\boxed{7,1}', '7,1'],
  ['\\boxed{71.000}', '71.000'],
  ['it is 71.0 then', '71'],
  ['it is 7.1', ''],
  ['it is 7', ''],
  ['\\boxed{71}\n#### 7', '71'],
  ['Two moves.\n#### 7', '7'],
  ['\\boxed{71} No, the final answer is 77 after all.', '77'],
])('the number in %j is %j', (prose, answer) => {
  expect(extractAnswer(prose, { problem: STICKS, text: '41' }).answer).toBe(answer);
});

describe.each([4, 5, 6, 7, 8, 9, 10, 11, 12])('where an answer has %i letters', (n) => {
  const question = { problem: WORDS, text: 'zyxwqkjzyxwq'.slice(0, n) };
  const [given, other] = [[...question.text].sort().join(''), question.text.slice(1) + question.text[0]];
  const remark = [
    'fine',
    'right',
    'proven',
    'correct',
    'verified',
    'confirmed',
    'consistent',
    'established',
    'demonstrated',
  ][n - 4];

  test.each([
    `<answer>${given}</answer>\n\nSo the final answer is ${remark}.`,
    `\\boxed{${given}} The final answer is ${remark}, and ${other} is worse.`,
    `{"answer": "${given}"}\nAnswer: ${remark} by counting.`,
    `\\boxed{${given}}\n#### ${remark}`,
    `\\boxed{${given}}\n## Answer\n${remark}`,
    `\\boxed{${other}}\nFinal answer: ${given}\nThe final answer is ${remark}.`,
  ])('a remark as long leaves the mark in %j standing', (reply) => {
    for (const extraction of ['marked', 'extract'])
      expect(extractAnswer(reply, question, extraction).answer).toBe(given);
  });
});

test('a word that merely resembles the input does not outweigh a stated answer', () => {
  const reply = 'The best is actoder.\nIt is created by a swap.';
  expect(extractAnswer(reply, { problem: WORDS, text: 'atcoder' }).answer).toBe('actoder');
});

test("a list's number is no answer, where one digit would be", () => {
  const reply = '1. Add a stick at the top right.\n2. That makes 9.';
  expect(extractAnswer(reply, { problem: STICKS, text: '5' }).answer).toBe('9');
});

test("a list's number in a bold heading earns nothing", () => {
  const reply = '**1. Count the sticks**\nThere are seven.\n**2. Move them**\nThat gives 711.';
  expect(extractAnswer(reply, { problem: STICKS, text: '8' }).answer).toBe('711');
});

test('the word "and" can be an answer in tags', () => {
  expect(extractAnswer('<answer>and</answer>', { problem: WORDS, text: 'dna' }, 'marked').answer).toBe('and');
});

test('a list in a tag is refused, even where only one of its guesses is legal', () => {
  const question = { problem: WORDS, text: 'xxvlkfc' };
  for (const extraction of ['marked', 'extract'])
    expect(extractAnswer('<answer>cfklvxx cfklvxg cfklvgg</answer>', question, extraction).answer).toBe('');
});

test('a number that LaTeX parts with spaces is one word', () => {
  expect(extractAnswer('So it is $1\\ 715\\ 959$ now.', { problem: STICKS, text: '2026666' }).answer).toBe('1715959');
});

test('one symbol in five may be miscopied', () => {
  const taken = (word) => extractAnswer(`So we get ${word}.`, { problem: WORDS, text: 'helloworld' }).answer;
  expect(['dehlowarxl', 'dehlowor', 'dehloworllxx'].map(taken)).toEqual(['dehlowarxl', 'dehlowor', 'dehloworllxx']);
  expect(['dehlawarxl', 'dehlowo', 'dehloworllxxx'].map(taken)).toEqual(['', '', '']);
});

// These whole replies are model-written and model-labelled. `says` is the answer that each gives, right or wrong.
test.each(parseLines(readFileSync(new URL('chat-replies.jsonl', import.meta.url), 'utf8')))(
  'chat reply %# gives $says',
  ({ problem, s, digits, output, says }) => {
    expect(extractAnswer(output, { problem: findProblem(problem), text: s ?? digits }).answer).toBe(says);
  },
);
