import { answerLineBytes } from '../answers/runs.js';
import { answerTo, solutionOf } from '../answers/solution.js';
import type { CommonFlags } from './flags.js';
import { readCaseFile } from './input.js';
import { print, printJson } from './io.js';

export function run(problem: string, file: string | undefined, flags: CommonFlags): void {
  const parsed = readCaseFile(problem, file, flags);
  if (flags.json) printJson(solutionOf(parsed));
  else for (const bytes of answerLineBytes(answerTo(parsed).runs)) print(bytes);
}
