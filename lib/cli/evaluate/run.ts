import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { scoreText } from '../../batch/grading/summary.js';
import { type BatchOptions, optionsOfFlags } from '../../batch/options.js';
import { invalid } from '../../support/errors.js';
import { EXIT_FOUND_FAILURE } from '../exit-codes.js';
import { type CommonFlags, fileError, isStdin, saveFile, tell } from '../io.js';
import { startProgress } from '../progress.js';
import { Api } from './api.js';
import { evaluateHere } from './here.js';
import { evaluateRemotely } from './remote.js';
import { openSource } from './source.js';
import { summaryTable } from './table.js';

interface Flags extends CommonFlags, BatchOptions {
  readonly summary?: string;
  readonly url?: string;
  readonly cases?: string;
  readonly minScore?: number;
}

export async function run(path: string | undefined, flags: Flags): Promise<void> {
  const options = optionsOfFlags(flags.cases === undefined ? flags : { ...flags, mode: 'check' });
  const { cache, url, minScore } = flags;
  const source = openSource(path, options, flags.cases);
  if (flags.summary !== undefined) checkSummaryFile(flags.summary, path);
  if (cache && url === undefined) tell('warning: only a deployment has a cache, so --cache does nothing without --url');

  // A program that keeps the pipe open for days may never read standard error, which would fill up.
  const progress = startProgress('rows', !source.isLive);
  const evaluation =
    url === undefined
      ? evaluateHere(source, options, progress)
      : evaluateRemotely(new Api(url, process.env.KMOVES_API_KEY?.trim()), source, options, progress);
  const summary = await evaluation.finally(progress.stop);

  if (flags.summary !== undefined) saveFile(flags.summary, `${JSON.stringify(summary, null, 2)}\n`);
  tell(flags.json ? JSON.stringify(summary) : [summaryTable(summary), ...summary.notes].join('\n'));
  if (minScore === undefined || (summary.score !== null && summary.score >= minScore)) return;
  process.exitCode = EXIT_FOUND_FAILURE;
  const found =
    summary.score === null ? 'There is no score, as no row was checked' : `The score is ${scoreText(summary)}`;
  if (!flags.json) tell(`${found}, and --min-score asks for ${minScore}.`);
}

/** Before the work, so that a typing error costs neither the run nor the rows. */
function checkSummaryFile(file: string, source: string | undefined): void {
  try {
    accessSync(dirname(file), constants.W_OK);
  } catch (error) {
    throw fileError('write', file, error);
  }
  const target = statSync(file, { throwIfNoEntry: false });
  if (!target?.isFile() || isStdin(source)) return;
  const { dev, ino } = statSync(source);
  if (target.dev === dev && target.ino === ino)
    throw invalid('--summary names the file of rows, and would overwrite it');
}
