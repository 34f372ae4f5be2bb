import { lineOf } from '../core/runs.js';
import { answerTo, solutionOf } from '../core/solution.js';
import { type CommonFlags, print, printJson, readCaseFile } from './io.js';

export function run(problem: string, file: string | undefined, flags: CommonFlags): void {
  const parsed = readCaseFile(problem, file, flags);
  if (flags.json) printJson(solutionOf(parsed));
  else for (const bytes of lineOf(answerTo(parsed).runs)) print(bytes);
}
