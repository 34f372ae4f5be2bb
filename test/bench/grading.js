import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { check, tasks } from '../../lib/index.js';
import { CLI, ROOT } from '../support/processes.js';
import { jsonLines } from '../support/rows.js';
import { scratch } from '../support/scratch.js';
import { atMost, medians, ms, peakMegabytes, runNode } from './measure.js';
import { rowsFile, WORKING } from './rows.js';

const MILLION = 1_000_000;

const command = (args, options) => runNode([CLI, ...args], options);
const evaluate =
  (file, ...flags) =>
  () =>
    command(['evaluate', file, ...flags]);
const floor = (file) => () => runNode([`${ROOT}build/bench/floor.js`, file]);

export async function* grading() {
  const [rows, csv, prose] = [rowsFile(500_000, 'graded'), rowsFile(500_000, 'csv'), rowsFile(100_000, 'prose')];
  const works = [
    floor(rows),
    evaluate(rows),
    evaluate(rows, '--jobs', '1'),
    evaluate(csv),
    evaluate(rowsFile(500_000, 'quoted')),
  ];
  const [least, all, one, sheet, quoted] = await medians(works, 7);
  yield atMost(3.5, '500,000 rows with outputs', all / least, '× the floor', `${ms(all)}, against ${ms(least)}`);
  yield atMost(5, 'the same with `--jobs 1`', one / least, '× the floor', ms(one));
  yield atMost(3.8, 'the same as CSV', sheet / least, '× the floor', ms(sheet));
  yield atMost(3.8, 'the same as CSV with quotes', quoted / least, '× the floor', ms(quoted));
  const [reading, extracting] = await medians([floor(prose), evaluate(prose, '--extract')], 7);
  yield atMost(
    2.5,
    '100,000 rows of 3 KB of prose, with `--extract`',
    extracting / reading,
    '× the floor',
    `${ms(extracting)}, against ${ms(reading)}`,
  );
  yield* craftedReplies();
}

/** Each, repeated, is slow to search in its own way: many openings, long lines, or much dressing. */
const FLOODS = [
  '\n#### ',
  '|>####',
  '答案：',
  '\nAnswer:a b',
  '"answer":""',
  '\\fbox{*}',
  '\n#### no not ( is not ( is 5, it 5, it',
  `\nAnswer:${'+'.repeat(190)} a`,
  '。',
  '</think>',
  '**2027**',
  '**1** ',
  `**${'not 2028 '.repeat(2500)}** **2027** `,
];

/** For the case `1`, where any digit is a candidate: bold that is full of them, and long sentences and words around it. */
const FLOODS_OF_CANDIDATES = [
  `${`**${'1;'.repeat(99)}x** `.repeat(99)}**71** ok.`,
  `${'7;'.repeat(99)} **7** ${'7;'.repeat(99)}. `.repeat(2500),
  `${'**7** '.repeat(50)}${'7'.repeat(MILLION)}${' **7**'.repeat(50)} x`,
];

async function* craftedReplies() {
  const flood = (unit, bytes) => unit.repeat(bytes / Buffer.byteLength(unit));
  const reading = (input) => (reply) => () => check('matchstick-number', input, reply, { extract: true });
  const crafted = FLOODS.flatMap((unit) => [`${flood(unit, MILLION)} x`, `\\boxed{1${flood(unit, MILLION)}}`]);
  const [ordinary, ...times] = await medians(
    [`${flood(WORKING, MILLION)}So it is 715959.`, ...crafted]
      .map(reading('4 5 2026'))
      .concat(FLOODS_OF_CANDIDATES.map(reading('1 3 1'))),
    7,
  );
  const slowest = Math.max(...times);
  yield atMost(50, 'the slowest crafted reply of 1 MB', slowest / ordinary, '× ordinary prose', ms(slowest));

  const folder = scratch({
    case: '4 5 2026',
    reply: `${flood('\\boxed{}\\boxed{1}', 30 * MILLION)}\\boxed{715959}${flood(' ', 1000)}`,
  });
  const peak = await command(['check', 'matchstick-number', '--marked', join(folder, 'case'), join(folder, 'reply')]);
  yield atMost(300, '`kmoves check --marked` on 30 MB of boxes', peak, 'MB');
}

/** The peak memory of a run whose results nobody reads for a while. */
async function behindSlowReader(args) {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: ['ignore', 'pipe', 'ignore'] });
  let peak = 0;
  let bytes = 0;
  for await (const piece of child.stdout) {
    // A second's pause after every 30 MB.
    if (Math.floor((bytes + piece.length) / 30e6) > Math.floor(bytes / 30e6)) await sleep(1000);
    bytes += piece.length;
    peak = peakMegabytes(child.pid) || peak;
  }
  return peak;
}

/** A million rows through each command of an evaluation, and a tenth of them for the growth in time. */
export async function* millions() {
  const rows = rowsFile(MILLION, 'graded');
  yield atMost(300, '`evaluate`', await command(['evaluate', rows]), 'MB');
  yield atMost(300, 'the same with a slow reader', await behindSlowReader(['evaluate', rows]), 'MB');
  yield atMost(200, 'the same with `--jobs 1`', await command(['evaluate', rows, '--jobs', '1']), 'MB');
  const [large, small] = await medians([evaluate(rows), evaluate(rowsFile(MILLION / 10, 'graded'))], 3, 0);
  yield atMost(12, 'its time, from 100,000 rows', large / small, '×', ms(large));

  const runs = {};
  for (const count of [MILLION / 10, MILLION]) {
    const [made, replies, results] = ['tasks', 'replies', 'results'].map((name) => join(scratch(), name));
    const measure = async (name, args, output) => {
      const start = performance.now();
      const peak = await command(args, { output });
      runs[name] = [...(runs[name] ?? []), { peak, time: performance.now() - start }];
    };
    await measure('tasks', ['tasks', 'matchstick-number', '--rule', 'segments', '--seed', '1', '--count', count], made);
    const answers = [];
    for (const { id, answer } of tasks('matchstick-number', { rule: 'segments', seed: 1, count }))
      answers.push({ id, output: answer });
    writeFileSync(replies, jsonLines(answers));
    await measure('evaluate --cases', ['evaluate', replies, '--cases', made], results);
    await measure('compare', ['compare', results, results]);
  }
  for (const [name, [tenth, whole]] of Object.entries(runs)) {
    yield atMost({ tasks: 200, 'evaluate --cases': 800, compare: 600 }[name], `\`${name}\``, whole.peak, 'MB');
    yield atMost(12, 'its time, from 100,000 rows', whole.time / tenth.time, '×', ms(whole.time));
  }
}
