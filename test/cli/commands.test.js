import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { kmoves, shell } from '../support/processes.js';
import { parseLines } from '../support/rows.js';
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
      stderr: 'Passed 1 of 2 tests. The largest n tried was 2, and the largest k 2.\n',
    });
  });

  test.each([
    ['one .in file', 'sub/1.in', ['sub/1.in', 'sub/2.in'], ['1']],
    ["one of Polygon's files", '01', ['01', '01.a', '02'], ['01']],
    ["Polygon's layout", '.', ['9', '9.a', '10', 'check.cpp'], ['9', '10']],
    ['both layouts, but no compiled program', '.', ['1', '1.in', 'old/01', 'old/01.a'], ['1', 'old/01']],
  ])('reads %s', async (_, path, files, ids) => {
    const cwd = scratch(Object.fromEntries(files.map((file) => [file, file.endsWith('.a') ? 'a\n' : '1 0\na\n'])));
    const { code, stdout } = await kmoves(['test', WORDS, path, '--json', '--timeout', '60', '--', 'echo', 'a'], {
      cwd,
    });
    expect(code).toBe(0);
    expect(parseLines(stdout).map(({ id }) => id)).toEqual(ids);
  });

  test('--fail-fast stops at the first failure, and the largest n and k are of the tests that ran', async () => {
    const cwd = scratch({ '1.in': '3 0\ncab\n', '2.in': '2 2\nba\n', '3.in': '4 4\nabcd\n' });
    const run = (...flags) =>
      kmoves(['test', WORDS, '.', '--timeout', '60', ...flags, '--', 'tail', '-n', '1'], { cwd });
    expect(await run('--fail-fast')).toMatchObject({
      code: 1,
      stderr:
        'Passed 1 of 3 tests, and stopped at the first failure. The largest n tried was 3, and the largest k 2.\n',
    });
    const { stdout, stderr } = await run('--fail-fast', '--json');
    expect(parseLines(stdout)).toMatchObject([
      { n: 3, k: 0 },
      { n: 2, k: 2 },
    ]);
    expect(JSON.parse(stderr)).toEqual({ tests: 3, tried: 2, passed: 1, maxN: 3, maxK: 2 });
  });

  test.each([
    [
      "another rule's .ans",
      { '1.in': '2 1 41', '1.ans': '77' },
      /1\.ans is wrong \(too_many_moves.*--rule conserved\n$/,
    ],
    ["another rule's .a", { '01': '2 1 41', '01.a': '77' }, /01\.a is wrong .*--rule conserved\n$/],
    [
      'answers that no one rule fits',
      { '1.in': '2 1 41', '1.ans': '77', '2.in': '1 0 1', '2.ans': 'x' },
      /, along with 1 more\n$/,
    ],
  ])('runs nothing beside %s', async (_, files, message) => {
    const result = await kmoves(['test', STICKS, scratch(files), '--', 'echo', '71']);
    expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  });

  test('minds neither an empty answer file nor a wrong .out', async () => {
    const folder = scratch({ '1.in': '2 1 41', '1.ans': '', '1.out': '77' });
    expect((await kmoves(['test', STICKS, folder, '--timeout', '60', '--', 'echo', '71'])).code).toBe(0);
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
    expect(again).toMatchObject({ stdout: drawn.stdout, stderr: '' });
    expect(drawn.stdout).toMatch(/^30 \d+\n[a-z]{30}\n$/);
  });

  test('writes a suite whose answers evaluate accepts, and whose rule test can name', async () => {
    const cwd = scratch();
    await kmoves(['generate', STICKS, '--rule', 'segments', '--with-n', '--seed', '1', '--out', 'tests'], { cwd });
    expect(readdirSync(join(cwd, 'tests')).slice(0, 2)).toEqual(['001.ans', '001.in']);
    const audit = ['evaluate', 'tests', '--problem', STICKS, '--rule', 'segments', '--fields', 'output:ans', '--json'];
    expect(JSON.parse((await kmoves(audit, { cwd })).stderr)).toMatchObject({ total: 110, score: 1, notes: [] });
    expect(await kmoves(['test', STICKS, 'tests', '--', 'true'], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/add --rule segments\n$/),
    });
  });

  const generateInto = (folder, ...flags) =>
    kmoves(['generate', WORDS, '--seed', '1', '--count', '2', '--out', folder, ...flags]);

  test.each(['002.in', '002.ans'])('writes nothing if %s holds something else', async (name) => {
    const folder = scratch({ [name]: 'mine' });
    expect(await generateInto(folder)).toMatchObject({ code: 2, stderr: expect.stringContaining(name) });
    expect(readdirSync(folder)).toEqual([name]);
    expect(readFileSync(join(folder, name), 'utf8')).toBe('mine');
  });

  test('replaces a file with --force, may then write the same again, and keeps other cases', async () => {
    const folder = scratch({ '001.in': 'mine', '003.in': 'mine' });
    expect((await generateInto(folder, '--force')).code).toBe(0);
    expect(readFileSync(join(folder, '001.in'), 'utf8')).toMatch(/^\d \d\n[a-z]+\n$/);
    expect(await generateInto(folder)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/\nkept 1 other case, from 003.in on\n$/),
    });
    expect(readFileSync(join(folder, '003.in'), 'utf8')).toBe('mine');
  });

  test('writes rows for a batch', async () => {
    const { stderr } = await shell(
      `kmoves generate ${STICKS} --seed 1 --rows --count 3000 | kmoves evaluate --json > /dev/null`,
    );
    expect(JSON.parse(stderr)).toMatchObject({ total: 3000, solved: 3000, ignoredFields: [] });
  });
});
