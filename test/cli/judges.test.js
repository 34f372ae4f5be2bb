import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { kmoves } from '../support/processes.js';
import { scratch } from '../support/scratch.js';

const [WORDS, STICKS] = ['dictionary-order', 'matchstick-number'];

describe('check', () => {
  const files = {
    in: '3 4\n007\n',
    ans: '11997\n',
    right: '\ufeff11997\r\n',
    wrong: '11971\n',
    noisy: `1\u001b[2J\n${'x'.repeat(9999)}`,
    'feedback/.keep': '',
  };

  test.each([
    [['in', 'right', 'ans'], 0, /^ok /],
    [['in', 'wrong'], 1, /^wrong answer too_many_moves: .* under the rule conserved\n/],
    [['in', 'wrong', '--rule', 'conserved'], 0, /^ok /],
    [['in', 'noisy'], 2, /^wrong output format malformed: .*"\\u001b"/],
    [['in', 'right', 'wrong'], 3, /^FAIL the ANSWER file is wrong/],
    [['ans', 'right'], 3, /^FAIL expected "n k digits"/],
    [['absent', 'right'], 3, /^FAIL cannot read absent/],
    [['in', 'absent'], 2, /^wrong output format malformed: there is no output file/],
    [['--testset', 'tests', '--group', '1', 'in', 'right', 'feedback/.keep'], 0, /^ok /],
    [['in'], 3, /^FAIL usage/],
    [['in', 'right', '--jsno'], 3, /^FAIL .*unknown option/],
    [['in', 'right', 'ans', 'absent/report'], 3, /^FAIL cannot write/],
  ])('%j exits %i, with one short line', async (args, code, message) => {
    const result = await kmoves(['check', STICKS, ...args], { cwd: scratch(files) });
    expect(result).toEqual({ code, stdout: '', stderr: expect.stringMatching(message) });
    expect(result.stderr).toMatch(/^[ -~]{1,200}\n$/);
  });

  test.each([
    [`--protocol kattis check ${STICKS} in ans feedback`, 42],
    [`--protocol kattis check ${STICKS} in`, 3],
    [`--protocol katis check ${STICKS} in right`, 3],
    [`--testset tests check ${STICKS} in right`, 3],
    [`check ${STICKS} in right --rule`, 3],
    ['--protocol kattis validate', 3],
  ])('wherever the flags stand, "%s" exits %i', async (line, code) => {
    expect((await kmoves(line.split(' '), { cwd: scratch(files), input: '11997' })).code).toBe(code);
  });

  test('writes its report, and prints JSON if asked', async () => {
    const cwd = scratch(files);
    const { stdout, stderr } = await kmoves(['--json', 'check', STICKS, 'in', 'wrong', 'ans', 'report'], { cwd });
    expect(JSON.parse(stdout)).toMatchObject({ verdict: 'too_many_moves', moves: 8, matchesRules: ['conserved'] });
    expect(readFileSync(join(cwd, 'report'), 'utf8')).toBe(stderr);
  });

  test.each([
    ['right', 'accepted', 'the largest possible'],
    ['markup', 'presentation-error', '&#34;&#60;/result&#62;&#38;&#233;&#34; follows'],
    ['.', 'fail', 'cannot read'],
  ])('with -appes, the report on %s is XML in which the output stays text', async (output, outcome, part) => {
    const cwd = scratch({ ...files, markup: '1 </result>&é' });
    await kmoves(['check', STICKS, 'in', output, 'ans', 'report', '-appes'], { cwd });
    expect(readFileSync(join(cwd, 'report'), 'utf8')).toMatch(
      new RegExp(`^<\\?xml [^<>]*><result outcome = "${outcome}">[^<>]*${part}[^<>]*</result>\n$`),
    );
  });

  test.each([
    ['ans', ['case_sensitive', 'float_tolerance', '1e-6', '--strict-space'], 42],
    ['noisy', [], 42],
    ['wrong', [], 3],
  ])('under Kattis, the answer file %s and the flags %j give %i', async (answer, flags, code) => {
    const args = ['check', STICKS, '--protocol', 'kattis', 'in', answer, 'feedback/', ...flags];
    expect((await kmoves(args, { cwd: scratch(files), input: '11997' })).code).toBe(code);
  });

  test.each([
    ['11997', 42, 'accepted'],
    ['11971', 43, 'too_many_moves'],
    ['', 43, 'malformed'],
  ])('as a Kattis validator, gives %j the code %i', async (input, code, verdict) => {
    const cwd = scratch(files);
    expect(
      (await kmoves(['check', STICKS, '--protocol', 'kattis', 'in', 'ans', 'feedback/'], { cwd, input })).code,
    ).toBe(code);
    expect(readFileSync(join(cwd, 'feedback/judgemessage.txt'), 'utf8')).toContain(verdict);
  });
});

test.each([
  [[WORDS], '3 2\nabc\n', 0],
  [[WORDS], '3 2 abc\n', 2],
  [[WORDS, '--protocol', 'kattis'], '3 2\nabc\n', 42],
  [[WORDS, '--protocol', 'kattis'], '3 4\nabc\n', 43],
  [[WORDS, '--protocol', 'kattis', 'max_n=3', '--small', '0.5'], '3 2\nabc\n', 42],
  [[WORDS, '--protocol', 'kattis', 'absent.in'], '3 2\nabc\n', 3],
  [[WORDS, '--protocol', 'kattis', 'absent'], '', 3],
  [[WORDS, '--jsno'], '3 2\nabc\n', 2],
  [[STICKS, '--rule', 'segments'], '508 2\n', 0],
  [[STICKS, '--rule', 'segments'], '3 2\n508\n', 2],
  [[STICKS, '--rule', 'segments', '--with-n'], '3 2\n508\n', 0],
])('validate %j on %j exits %i', async (args, input, code) => {
  expect((await kmoves(['validate', ...args], { input })).code).toBe(code);
});

test('validate takes files and folders, and names each that fails', async () => {
  const cwd = scratch({ 'tests/1.in': '1 0\na\n', 'tests/2.in': '1 0 a', 'tests/2.ans': 'a', extra: '' });
  expect(await kmoves(['validate', WORDS, 'tests', 'extra'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^tests\/2.in: not valid: .*\nextra: not valid: .*\n1 of 3 files valid\n$/),
  });
});

test("validate reads Polygon's layout", async () => {
  const cwd = scratch({ 'tests/01': '1 0\na\n', 'tests/01.a': 'a\n', 'tests/02': '1 0 a', 'tests/02.a': 'a\n' });
  expect(await kmoves(['validate', WORDS, 'tests'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^tests\/02: not valid: .*\n1 of 2 files valid\n$/),
  });
});

test("validate writes testlib's markup, and finds no cases to cut out of a test", async () => {
  const cwd = scratch();
  const validate = (...args) => kmoves(['validate', WORDS, ...args], { cwd, input: '1 1\na\n' });
  expect(
    await validate('--testMarkupFileName', 'markup', '--testCase', '1', '--testCaseFileName', 'case'),
  ).toMatchObject({ code: 0, stdout: '' });
  expect(readFileSync(join(cwd, 'markup'), 'latin1')).toBe('MU\xf3\x011 1\na\n');
  for (const stream of ['stdout', 'stderr'])
    expect((await validate('--testMarkupFileName', stream))[stream]).toMatch(/MU..1 1\na\n$/);
  expect(readdirSync(cwd)).toEqual(['markup']);
});

test("validate takes testlib's options, and logs the limits that a test reaches", async () => {
  const cwd = scratch();
  const args = ['validate', WORDS, '--testset', 'tests', '--group', '', '--testOverviewLogFileName', 'log'];
  expect((await kmoves(args, { cwd, input: '1 1\na\n' })).code).toBe(0);
  expect(readFileSync(join(cwd, 'log'), 'utf8')).toBe('"k": max-value-hit\n"n": min-value-hit\n');
});
