import { describe, expect, test } from 'vitest';
import { validateContestText } from '../../lib/cases/validate.js';
import { KmovesError, solve } from '../../lib/index.js';
import { findProblem } from '../../lib/problems/registry.js';
import { decode } from '../../lib/support/decode.js';

const [WORDS, STICKS] = ['dictionary-order', 'matchstick-number'];

test.each([
  ['one line', '7 2 atcoder'],
  ['a BOM, CRLF and blank lines', '\ufeff7 2\r\n\r\natcoder\r\n\r\n'],
  ['no-break spaces and tabs', ' 7\u00a02\n\tatcoder\u202f'],
  ['UTF-16LE', decode(Buffer.from('\ufeff7 2\r\natcoder\r\n', 'utf16le'))],
  ['UTF-16BE', decode(Buffer.from('\ufeff7 2\r\natcoder\r\n', 'utf16le').swap16())],
  ['JSON text', '\ufeff {"s": "atcoder", "k": 2}'],
  ['fields with n, and k as a string', { s: 'atcoder', k: '2', n: 7, rule: null }],
  ['contest text in a field', { input: '7 2\natcoder', k: 2 }],
])('a case may be written as %s', (_, input) => {
  expect(solve(WORDS, input)).toEqual({
    problem: WORDS,
    rule: null,
    n: 7,
    k: 2,
    answer: 'actoder',
    length: 7,
    moves: 2,
  });
});

test('two tokens are "digits k" only under segments, which takes three as well', () => {
  expect(solve(STICKS, '3 3', { rule: 'segments' }).answer).toBe('71');
  expect(solve(STICKS, '1 3 3', { rule: 'segments' }).answer).toBe('71');
  expect(() => solve(STICKS, '3 3')).toThrow(/digits is missing; for "digits k", ask for the rule segments/);
});

test.each([
  [WORDS, '', 'the input is empty'],
  [WORDS, '7 2', 's is missing'],
  [WORDS, 'atcoder', 'found only "atcoder"'],
  [WORDS, '6 2 atcoder', 'n is 6, but s has 7 characters'],
  [WORDS, '7 2 atCoder', '"C" at position 3'],
  [WORDS, '7 2 atcoder extra', '"extra" follows'],
  [WORDS, '7 -2 atcoder', 'k must be a whole number from 0 to 1,000,000,000, but is "-2"'],
  [WORDS, '7 1e3 atcoder', 'k must be'],
  [WORDS, '7 1000000001 atcoder', 'k must be'],
  [WORDS, '{"s": "a", "k": 1', 'broken JSON'],
  [WORDS, `{"s": ${'['.repeat(100_000)}`, 'nested more than 64'],
  [WORDS, '[1]', 'but this is a list'],
  [WORDS, undefined, 'but this is undefined'],
  [WORDS, { s: 'a', k: 1.5 }, 'k must be a whole number from 0 to 1,000,000,000, but is 1.5'],
  [WORDS, { s: 'a', k: -1 }, 'but is -1'],
  [WORDS, { s: 'a' }, 'k is missing'],
  [WORDS, { k: 1 }, 's is missing'],
  [WORDS, { s: '', k: 1 }, 's is empty'],
  [WORDS, { s: 'a', k: 1, rule: 'segments' }, 'takes no rule'],
  [WORDS, { s: 'a'.repeat(1_000_001), k: 1 }, 'the limit is 1,000,000'],
  [WORDS, { input: '1 0 a', k: 1 }, 'k is 1, but in input it is 0'],
  [WORDS, { s: 'ab', k: 3, strict: true }, "the contest's limit is n, which is 2"],
  [WORDS, { s: 'a'.repeat(101), k: 3, strict: true }, "the contest's limit is 100"],
  [STICKS, { digits: '1', k: 1, rules: 'segments' }, 'unknown field "rules"'],
  [STICKS, '{"digits": "1", "k": 1, "__proto__": 1}', 'unknown field "__proto__"'],
  [STICKS, { digits: '1', k: 1, constructor: 1 }, 'unknown field "constructor"'],
  [STICKS, { digits: '1', k: 1, rule: 'scoi' }, 'one of statement, conserved, segments, but is "scoi"'],
  [STICKS, { digits: 1.91e18, k: 1 }, 'may have been rounded'],
  [STICKS, { digits: '07', k: 1, rule: 'segments', strict: true }, 'no leading zero'],
  [STICKS, { digits: '7', k: 3501, rule: 'segments', strict: true }, "the contest's limit is 3,500"],
  ['sorting', '1 0 a', 'unknown problem "sorting"'],
])('bad input %# names its cause', (problem, input, cause) => {
  expect(() => solve(problem, input)).toThrow(KmovesError);
  expect(() => solve(problem, input)).toThrow(cause);
});

test('a rule is never dropped silently', () => {
  const input = { digits: '1', k: 1, rule: 'segments' };
  expect(() => solve(STICKS, input, { rule: 'conserved' })).toThrow('but the case says "segments"');
  expect(() => solve(STICKS, '1 3 1', { rules: 'conserved' })).toThrow('unknown option "rules"');
  expect(() => solve(STICKS, '1 3 1', 'conserved')).toThrow('the options must be an object');
});

describe('a test file', () => {
  const validate = (text) => validateContestText(findProblem(WORDS), null, Buffer.from(text));

  test("passes in the contest's exact format", () => {
    expect(validate('3 2\nabc\n')).toMatchObject({ text: 'abc', k: 2 });
  });

  test.each([
    ['3 2\r\nabc\r\n', 'line 1, column 4: expected "\\n", but found "\\r"'],
    ['3 2\nabc', 'line 2, column 4: expected "\\n", but found the end of the file'],
    ['3 2\nabc\n\n', 'line 3, column 1: expected the end of the file'],
    ['3 02\nabc\n', 'line 1, column 3'],
    ['\ufeff3 2\nabc\n', 'byte order mark'],
    ['3 4\nabc\n', "the contest's limit"],
  ])('fails as %j', (text, cause) => {
    expect(() => validate(text)).toThrow(cause);
  });
});
