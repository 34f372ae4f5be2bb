import { accessSync, constants, fstatSync, lstatSync, rmSync, type Stats, statSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { UNMIX } from '../../batch/grading/notes.js';
import { scoredTasks, scoreText } from '../../batch/grading/score.js';
import type { Summary } from '../../batch/grading/summary.js';
import { type BatchOptions, optionsOfFlags } from '../../batch/options.js';
import { invalid } from '../../support/errors.js';
import { percent, ROUNDING_ERROR } from '../../support/proportion.js';
import { grouped, printable } from '../../support/wording.js';
import { EXIT_FOUND_FAILURE } from '../exit-codes.js';
import type { CommonFlags } from '../flags.js';
import { statInput } from '../input.js';
import { fileError, print, STDOUT, saveFile, tell } from '../io.js';
import { startProgress } from '../progress.js';
import { Api } from './api.js';
import { evaluateLocally } from './local.js';
import { evaluateRemotely } from './remote.js';
import { openSource, type Sink } from './source.js';
import { summaryTable } from './table.js';

interface Flags extends CommonFlags, BatchOptions {
  readonly summary?: string;
  readonly url?: string;
  readonly cases?: string;
  readonly minScore?: number;
  readonly jobs?: number;
}

export async function run(path: string | undefined, flags: Flags): Promise<void> {
  const { cache, url, cases, minScore, summary: summaryFile } = flags;
  const options = optionsOfFlags(cases === undefined ? flags : { ...flags, mode: 'check' });
  const source = openSource(path, options, cases);
  checkOutputs(cases === undefined ? [path] : [path, cases], summaryFile);
  const api = url === undefined ? undefined : new Api(url, process.env.KMOVES_API_KEY?.trim());
  if (cache && !api) tell('warning: only a deployment has a cache, so --cache does nothing without --url');

  if (summaryFile !== undefined || minScore !== undefined) process.exitCode = EXIT_FOUND_FAILURE; // A closed pipe may end the command early.
  let oldSummary = summaryFile;
  const sink: Sink = {
    write(lines) {
      if (oldSummary !== undefined) discard(oldSummary);
      oldSummary = undefined;
      print(lines);
    },
    // A program that keeps the pipe open for days may never read standard error, which would fill up.
    progress: startProgress('rows', !source.isLive),
  };
  const evaluation = api
    ? evaluateRemotely(api, source, options, sink)
    : evaluateLocally(source, options, sink, flags.jobs);
  const summary = await evaluation.finally(sink.progress.stop);

  if (summaryFile !== undefined) saveFile(summaryFile, `${JSON.stringify(summary, null, 2)}\n`);
  tell(flags.json ? JSON.stringify(summary) : [summaryTable(summary), ...summary.notes].join('\n'));
  const shortfall = minScore === undefined ? undefined : whyNotMet(summary, minScore);
  process.exitCode = shortfall ? EXIT_FOUND_FAILURE : 0;
  if (shortfall && !flags.json) tell(`--min-score ${minScore} is not met: ${shortfall}.`);
}

/** A score leaves failed requests out, so it passes only if it would with every missing reply counted wrong. */
function whyNotMet(summary: Summary, minScore: number): string | undefined {
  const { score, errorsOfNoModel } = summary;
  if (errorsOfNoModel?.wrong)
    return `there is no score, as the file is mixed and has errors that name no model; ${UNMIX}`;
  const missing = summary.missingReplies ?? 0;
  const tasks = scoredTasks(summary);
  const lowest = ((score ?? 0) * tasks) / (tasks + missing);
  if (score !== null && score < minScore) return `the score is ${scoreText(summary)}`;
  if (score !== null && lowest + ROUNDING_ERROR >= minScore) return undefined;
  if (missing === 0) return 'there is no score, as no row was checked';
  const replies = missing === 1 ? '1 reply is' : `${grouped(missing)} replies are`;
  const remedy = errorsOfNoModel ? UNMIX : 'send those requests again, and append their results';
  return `${replies} missing, so the score could be as low as ${percent(lowest)}; ${remedy}`;
}

/** Runs before any grading, so that a mistyped path neither wastes the run nor overwrites the rows. */
function checkOutputs(inputs: readonly (string | undefined)[], summaryFile: string | undefined): void {
  const isSame = (a: Stats, b: Stats): boolean => a.isFile() && a.dev === b.dev && a.ino === b.ino;
  const isInput = (file: Stats): boolean => inputs.some((input) => isSame(file, statInput(input)));
  const results = fstatSync(STDOUT);
  if (isInput(results)) throw invalid('standard output is a file that is being read, and the results would go into it');
  if (summaryFile === undefined) return;

  let target: Stats | undefined;
  try {
    target = statSync(summaryFile, { throwIfNoEntry: false });
    accessSync(target || !/[^\\/]$/.test(summaryFile) ? summaryFile : `${dirname(summaryFile)}/`, constants.W_OK);
  } catch (error) {
    throw fileError('write', summaryFile, error);
  }
  if (target?.isDirectory()) throw invalid(`cannot write ${printable(summaryFile)}: it is a folder`);
  if (target && isInput(target)) throw invalid('--summary names the file of rows, and would overwrite it');
  if (target && isSame(target, results)) throw invalid('--summary names the file of results, and would overwrite it');
}

/** An earlier run's summary must not stand beside this run's results, however the run ends. */
function discard(summaryFile: string): void {
  if (!statSync(summaryFile, { throwIfNoEntry: false })?.isFile()) return;
  if (lstatSync(summaryFile).isSymbolicLink()) truncateSync(summaryFile);
  else rmSync(summaryFile);
}
