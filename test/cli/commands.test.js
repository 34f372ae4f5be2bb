import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { kmoves, shell } from '../support/processes.js';
import { jsonLines, parseLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';

const [WORDS, STICKS] = ['dictionary-order', 'matchstick-number'];

test('--version, and --help with examples for every command', async () => {
  expect((await kmoves(['--version'])).stdout).toBe(`${manifest.version}\n`);
  for (const command of [
    'solve',
    'check',
    'validate',
    'explain',
    'generate',
    'stress',
    'test',
    'tasks',
    'evaluate',
    'compare',
  ]) {
    expect(await kmoves([command, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(`Examples:[^]*kmoves ${command}`),
    });
  }
});

describe('solve', () => {
  test('reads a file or standard input, and takes its flags anywhere', async () => {
    const cwd = scratch({ 'case.txt': Buffer.from('\ufeff3 2\r\n508\r\n', 'utf16le') });
    expect(await kmoves(['solve', STICKS, 'case.txt'], { cwd })).toEqual({ code: 0, stdout: '1598\n', stderr: '' });
    expect((await kmoves(['--rule', 'segments', 'solve', STICKS, '-'], { input: '508 2' })).stdout).toBe('1505\n');
    const { stdout } = await kmoves(['solve', '--json', STICKS], { input: '{"digits":"1","k":3}' });
    expect(stdout).toBe(
      '{"problem":"matchstick-number","rule":"statement","n":1,"k":3,"answer":"71","length":2,"moves":3}\n',
    );
  });

  test.each([
    [['solve', WORDS], '3 2 abC', '"C" at position 3'],
    [['solve', WORDS, '--strict'], '1 2 a', "the contest's limit"],
    [['solve', WORDS, 'absent.txt'], '', 'cannot read absent.txt: no such file'],
    [['solve', WORDS, '.'], '', 'cannot read .'],
    [['solve', WORDS], 'a'.repeat(5_000_000), 'over 4,000,000 bytes'],
    [['solve', 'check'], '', 'unknown problem'],
    [['solve', WORDS, '--rules', 'x'], '', 'unknown option'],
    [[], '', 'Usage'],
  ])('bad input or usage %# exits 2', async (args, input, cause) => {
    expect(await kmoves(args, { input })).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });

  test('streams the longest answer into check, on small heaps, and ends quietly when the pipe closes', async () => {
    const cwd = scratch({ in: '1 1000000000\n0\n' });
    const checked = await shell(`kmoves solve ${STICKS} in | kmoves check ${STICKS} in -`, cwd);
    expect(checked).toMatchObject({ code: 0, stderr: expect.stringMatching(/^ok /) });
    expect(await shell(`set -o pipefail; kmoves solve ${STICKS} in | head -c 3`, cwd)).toEqual({
      code: 0,
      stdout: '111',
      stderr: '',
    });
  });
});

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

test("validate takes testlib's options, and logs the limits that a test reaches", async () => {
  const cwd = scratch();
  const args = ['validate', WORDS, '--testset', 'tests', '--group', '', '--testOverviewLogFileName', 'log'];
  expect((await kmoves(args, { cwd, input: '1 1\na\n' })).code).toBe(0);
  expect(readFileSync(join(cwd, 'log'), 'utf8')).toBe('"k": max-value-hit\n"n": min-value-hit\n');
});

describe('test', () => {
  test("shows each test's verdict, time and reason, and the standard error of one that fails", async () => {
    const folder = scratch({ '1.in': '2 0\nba\n', '2.in': '2 2\nba\n' });
    expect(
      await kmoves(['test', WORDS, folder, '--timeout', '60', '--', 'sh', '-c', 'echo hm >&2; tail -n 1']),
    ).toEqual({
      code: 1,
      stdout: expect.stringMatching(
        /^1 {2}accepted +[\d,]+ ms .*\n2 {2}not_optimal +[\d,]+ ms {2}reachable.*\n {2}Your standard error:\n {4}hm\n$/,
      ),
      stderr: 'Passed 1 of 2 tests.\n',
    });
  });

  test('judges the longest answer on a small heap', async () => {
    const cwd = scratch({ '1.in': '1 1000000000\n0\n' });
    expect(await shell(`kmoves test ${STICKS} . --timeout 200 -- "$NODE" "$CLI" solve ${STICKS}`, cwd)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('accepted'),
    });
  });

  test('names a bad test before it runs anything', async () => {
    const result = await kmoves(['test', WORDS, scratch({ '1.in': '1 0 a', '2.in': '2 0 a' }), '--', 'cat']);
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('2.in: n is 2') });
  });
});

test('explain draws seven-segment digits and lists the moves', async () => {
  const { stdout } = await kmoves(['explain', STICKS, '--rule', 'segments'], { input: '3 2' });
  expect(stdout.split('\n').slice(5)).toEqual([
    'After: 17',
    '       _',
    '    |   |',
    '    |   |',
    '   ^   ^',
    "2 moves of 2 allowed, under the rule segments. Places count from the answer's left.",
    '   1. the bottom (d) of place 2 goes to the upper right (b) of place 1',
    '   2. the middle (g) of place 2 goes to the lower right (c) of place 1',
    '',
  ]);
});

describe('generate', () => {
  test('prints the seed that it drew, and that seed gives the case again', async () => {
    const drawn = await kmoves(['generate', WORDS, '--n', '30']);
    const again = await kmoves(['generate', WORDS, '--n', '30', '--seed', /^seed: (\d+)/.exec(drawn.stderr)[1]]);
    expect([again.stdout, again.stderr]).toEqual([drawn.stdout, '']);
    expect(drawn.stdout).toMatch(/^30 \d+\n[a-z]{30}\n$/);
  });

  test('writes a suite whose answers evaluate accepts', async () => {
    const cwd = scratch();
    await kmoves(['generate', STICKS, '--rule', 'segments', '--seed', '1', '--out', 'tests'], { cwd });
    expect(readdirSync(join(cwd, 'tests')).slice(0, 2)).toEqual(['001.ans', '001.in']);
    const { stderr } = await kmoves(['evaluate', 'tests', '--problem', STICKS, '--rule', 'segments', '--json'], {
      cwd,
    });
    expect(JSON.parse(stderr)).toMatchObject({ total: 94, accuracy: 1 });
  });

  test('warns of older cases that it leaves behind', async () => {
    const folder = scratch({ '001.in': '', '003.in': '' });
    const { stderr } = await kmoves(['generate', WORDS, '--count', '2', '--out', folder]);
    expect(stderr).toMatch(/replacing 1\nwarning: the folder still holds 1 older case, from 003.in/);
  });

  test('writes rows for a batch', async () => {
    const { stderr } = await shell(
      `kmoves generate ${STICKS} --seed 1 --rows --count 3000 | kmoves evaluate --json > /dev/null`,
    );
    expect(JSON.parse(stderr)).toMatchObject({ total: 3000, solved: 3000, ignoredFields: [] });
  });
});

describe('evaluate', () => {
  const inFolder = async (files, ...flags) => {
    const { stdout, stderr } = await kmoves(['evaluate', scratch(files), '--problem', STICKS, '--json', ...flags]);
    const summary = JSON.parse(stderr.trim().split('\n').at(-1));
    return { lines: parseLines(stdout).map(({ id, verdict, answer }) => [id, verdict ?? answer]), summary };
  };
  const LONG = { 'z.in': '1 20000000 0', 'z.out': `${'1'.repeat(10_000_000)}9\n` };
  const CHATTER = Array.from({ length: 600_000 }, (_, i) => `step ${i}`).join('\n');

  test("checks a folder's .out files, and never the jury's .ans in place of a missing one", async () => {
    const files = { '2.in': '1 3 1', '2.out': '17', '2.ans': '71', '10.in': '1 3 1', '10.ans': '71', ...LONG };
    expect(await inFolder(files)).toMatchObject({
      lines: [
        ['2', 'not_optimal'],
        ['10', 'malformed'],
        ['z', 'accepted'],
      ],
      summary: { unanswered: 1 },
    });
  });

  test('checks the .ans files of a folder without outputs, says so, and solves the rest', async () => {
    expect(await inFolder({ '1.in': '1 3 1', '1.ans': '71', 'more/a.in': '1 2 1' })).toMatchObject({
      lines: [
        ['1', 'accepted'],
        ['more/a', '11'],
      ],
      summary: { notes: expect.arrayContaining([expect.stringContaining('.ans files were checked')]) },
    });
  });

  test('runs each test once, though the folder links to itself', async () => {
    const folder = scratch({ 'runs/1.in': '1 3 1' });
    symlinkSync('.', join(folder, 'again'));
    symlinkSync('runs', join(folder, 'latest'));
    expect(parseLines((await kmoves(['evaluate', folder, '--problem', STICKS])).stdout)).toMatchObject([
      { id: 'runs/1' },
    ]);
  });

  test('calls a flood malformed under its id, and extracts from files of any size', async () => {
    const files = {
      'a.in': '1 3 1',
      'a.out': `<answer>71</answer>${CHATTER}`,
      ...LONG,
      'z.out': `So \\boxed{${LONG['z.out']}}`,
    };
    expect(await inFolder(files)).toMatchObject({
      lines: [
        ['a', 'malformed'],
        ['z', 'malformed'],
      ],
      summary: { unanswered: 0 },
    });
    expect((await inFolder(files, '--marked')).lines).toEqual([
      ['a', 'accepted'],
      ['z', 'accepted'],
    ]);
  });

  test("ends with a table in which a group's name stays text", async () => {
    const row = { problem: STICKS, input: '1 3 1', group: '\u001b[31mred\nx' };
    const { stderr } = await kmoves(['evaluate'], {
      input: jsonLines([
        { ...row, output: '71' },
        { ...row, output: '7' },
      ]),
    });
    expect(stderr.split('\n')[1].split(/ +/)).toEqual([
      '\\u001b[31mred\\u000ax',
      '2',
      '50.0%',
      '9.4–90.6%',
      '1',
      '1',
      '0',
      '0',
      '0',
      '0',
      '0',
    ]);
  });

  test('warns when nothing was checked but fields were ignored', async () => {
    const { code, stderr } = await kmoves(['evaluate'], {
      input: jsonLines([{ problem: STICKS, input: '1 3 1', response: '71' }]),
    });
    expect([code, stderr]).toEqual([0, expect.stringMatching(/warning: nothing was checked.*response/)]);
  });

  test.each([
    [['rows', '--summary', 'rows'], 'would overwrite it'],
    [['rows', '--summary', 'absent/summary'], 'cannot write absent/summary'],
    [['rows', '--summary', 'rows/summary'], 'cannot write rows/summary: not a directory'],
    [['rows', '--summary', '.'], 'it is a folder'],
    [['rows', '--summary', ''], 'cannot write'],
    [['rows', '--url', 'localhost:3000'], 'must start with https://'],
    [['rows', '--rule', 'scoi'], 'one of statement'],
    [['.'], 'add --problem'],
  ])('%j is refused before any work', async (args, cause) => {
    const cwd = scratch({ rows: jsonLines([{ problem: STICKS, input: '1 3 1' }]) });
    expect(await kmoves(['evaluate', ...args], { cwd })).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });
});
