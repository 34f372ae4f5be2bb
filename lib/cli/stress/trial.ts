import { joinRuns } from '../../answers/runs.js';
import { answerTo } from '../../answers/solution.js';
import type { Case } from '../../cases/case.js';
import { formatContestText } from '../../cases/contest-text.js';
import { checkOutput } from '../../judge/check.js';
import { grouped } from '../../support/wording.js';
import { execute } from './program.js';

/** Far more than any answer to a generated case, under any rule. */
const MAX_OUTPUT_BYTES = 4_000_000;

export interface Subject {
  readonly command: readonly string[];
  readonly timeout: number;
  readonly withN?: boolean;
}

export interface Trial {
  /** A verdict, or how the program was stopped. */
  readonly outcome: string;
  readonly reason: string;
  readonly input: string;
  readonly expected: string;
  readonly output: string;
  readonly stderr: string;
  readonly matchesRules: readonly string[];
}

export const hasFailed = ({ outcome }: Trial): boolean => outcome !== 'accepted';

export async function runTrial({ command, timeout, withN }: Subject, parsed: Case): Promise<Trial> {
  const input = formatContestText(parsed, withN);
  const answer = answerTo(parsed);
  const limits = { timeoutMs: timeout * 1000, outputBytes: MAX_OUTPUT_BYTES };
  const { ending, status, stdout: output, stderr } = await execute(command, input, limits);
  const seen = { input, expected: joinRuns(answer.runs), output, stderr };
  if (ending === 'finished') {
    const { verdict, reason, matchesRules } = checkOutput(parsed, output, answer);
    return { outcome: verdict, reason, ...seen, matchesRules };
  }
  const reasons = {
    crash: `the program ended with ${status}`,
    timeout: `the program was still running after ${timeout} s`,
    flood: `the program printed over ${grouped(MAX_OUTPUT_BYTES)} bytes`,
  };
  return { outcome: ending, reason: reasons[ending], ...seen, matchesRules: [] };
}
