import { lengthOf, piecesOf } from '../../answers/runs.js';
import type { Case } from '../../cases/case.js';
import { formatContestText } from '../../cases/contest-text.js';
import { answersByRule, StreamCheck } from '../../judge/check.js';
import { grouped, printable } from '../../support/wording.js';
import { execute } from './program.js';

/** A trial keeps this much of the output and the answer. An output may be this long, or twice as long as the answer. */
const KEPT_LENGTH = 4_000_000;
const SHOWN_LENGTH = 1000;
const SHOWN_LINES = 20;
const STACK_ADVICE = '; if it needs a large stack, as judges allow, raise ulimit -s first';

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
  readonly ms: number;
}

export type Size = Readonly<Record<'n' | 'k', number>>;

export const hasFailed = ({ outcome }: Trial): boolean => outcome !== 'accepted';

/** Runs the program on a case, and judges its output. `file` holds the text of the case's test file, if it has one. */
export async function runTrial({ command, timeout, withN }: Subject, parsed: Case, file?: string): Promise<Trial> {
  const input = formatContestText(parsed, withN);
  const answers = answersByRule(parsed);
  const { runs } = answers[parsed.problem.rules.indexOf(parsed.rule)];
  const outputBytes = Math.max(KEPT_LENGTH, 2 * lengthOf(runs));
  const limits = { timeoutMs: timeout * 1000, outputBytes, unfinishedBytes: KEPT_LENGTH };
  const check = new StreamCheck(parsed, answers);
  let output = '';
  const { ending, status, ms, stderr } = await execute(command, file ?? input, limits, (piece) => {
    check.read(piece);
    if (output.length < KEPT_LENGTH) output += piece;
  });

  let expected = '';
  for (const piece of piecesOf(runs)) {
    if (expected.length >= KEPT_LENGTH) break;
    expected += piece;
  }
  const seen = { input, expected, output, stderr, ms };
  if (ending === 'finished') {
    const { verdict, reason, matchesRules } = check.verdict();
    return { outcome: verdict, reason, ...seen, matchesRules };
  }
  const reasons = {
    crash: `the program ended with ${status}${status === 'SIGSEGV' ? STACK_ADVICE : ''}`,
    timeout: `the program was still running after ${timeout} s`,
    flood: `the program printed over ${grouped(outputBytes)} bytes`,
  };
  return { outcome: ending, reason: reasons[ending], ...seen, matchesRules: [] };
}

export const sizeOf = ({ text, k }: Case): Size => ({ n: text.length, k });

/** A pass says nothing of larger cases, so a run ends by saying how far it went. */
export function largestOf(tried: readonly Size[]): { maxN: number; maxK: number; sentence: string } {
  const [maxN, maxK] = (['n', 'k'] as const).map((name) => tried.reduce((max, size) => Math.max(max, size[name]), 0));
  return { maxN, maxK, sentence: `The largest n tried was ${grouped(maxN)}, and the largest k ${grouped(maxK)}.` };
}

export function describeTrial(trial: Trial): string[] {
  const { input, expected, output, outcome, reason } = trial;
  const texts = [block('Input', input), block('Expected', expected), block('Your output', output), stderrBlock(trial)];
  return [...texts.flat(), `Reason: ${outcome}: ${reason}`];
}

/** The start of a text, indented under a title. */
function block(title: string, text: string): string[] {
  const lines = (text.slice(0, SHOWN_LENGTH).trimEnd() || '(nothing)').split(/\r?\n/);
  const isCut = text.length > SHOWN_LENGTH || lines.length > SHOWN_LINES;
  const shown = [...lines.slice(0, SHOWN_LINES).map(printable), ...(isCut ? ['(and more, which --json gives)'] : [])];
  return [`${title}:`, ...shown.map((line) => `  ${line}`)];
}

/** The end of the program's standard error, where a crash tells its cause. */
export function stderrBlock({ stderr }: Trial): string[] {
  const end = stderr.trimEnd().slice(-SHOWN_LENGTH).split('\n').slice(-SHOWN_LINES).join('\n');
  return end === '' ? [] : block('Your standard error', end);
}
