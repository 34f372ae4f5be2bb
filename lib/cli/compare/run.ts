import type { Shares } from '../../batch/grading/shares.js';
import { invalid } from '../../support/errors.js';
import { type Interval, percent } from '../../support/proportion.js';
import { grouped, plural, printable } from '../../support/wording.js';
import { EXIT_FOUND_FAILURE } from '../exit-codes.js';
import type { CommonFlags } from '../flags.js';
import { statInput } from '../input.js';
import { isStdin, print, printJson } from '../io.js';
import { type Pairing, pairUp, SHOWN_IDS } from './pairs.js';
import { differenceInterval, mcNemar, pairedT } from './statistics.js';

interface Flags extends CommonFlags {
  readonly failIfWorse?: boolean;
}

interface Figures {
  readonly scores: { readonly a: number; readonly b: number };
  readonly difference: number;
  readonly interval: Interval;
  readonly pValue: number;
}

const NO_FIGURES = { scores: null, difference: null, interval: null, pValue: null };

const CONCLUSIONS = {
  better: 'B is better than A by more than chance would explain.',
  worse: 'B is worse than A by more than chance would explain.',
  unclear: 'The difference is no more than chance could explain.',
  none: "Fewer than half of A's tasks could be compared, so there is no conclusion.",
};
type Conclusion = keyof typeof CONCLUSIONS;
const TOO_FEW_CHANGED = 'The interval leaves out 0, but too few tasks changed to tell.';

export async function run(fileA: string, fileB: string, flags: Flags): Promise<void> {
  if (isStdin(fileA) && isStdin(fileB)) throw invalid('only one file can be standard input');
  statInput(fileB);
  const pairing = await pairUp(fileA, fileB);
  const { tasksInA, hasSharedId, changes, gained, lost, lostIds, unpaired, failedRequests, errors } = pairing;
  if (!hasSharedId) throw invalid('the two files share no id, so no rows can be paired');

  const paired = changes.length;
  const figures = paired > 0 ? figuresOf(pairing) : undefined;
  const conclusion = figures && 2 * paired >= tasksInA ? conclusionFrom(figures) : 'none';
  if (flags.failIfWorse && (conclusion === 'worse' || conclusion === 'none')) process.exitCode = EXIT_FOUND_FAILURE;
  if (flags.json) {
    const leftOut = { unpaired, failedRequests, errors };
    printJson({ conclusion, paired, ...(figures ?? NO_FIGURES), gained, lost, lostIds, ...leftOut });
    return;
  }

  const lines = [
    ...describeRows(pairing),
    ...(figures ? describeFigures(figures, pairing, fileA, fileB) : []),
    describeConclusion(conclusion, figures),
    ...describeLost(pairing),
  ];
  print(`${lines.join('\n')}\n`);
}

function figuresOf({ shares, changes, shuffledVariance, hasMixedReplies, gained, lost }: Pairing): Figures {
  const paired = changes.length;
  const pairs = { gained, lost, bothRight: shares.a.sum - lost, bothWrong: paired - shares.a.sum - gained };
  const { interval, pValue } = hasMixedReplies
    ? pairedT(changes, shuffledVariance)
    : { interval: differenceInterval(pairs), pValue: mcNemar(pairs) };
  const difference = changes.reduce((sum, change) => sum + change) / paired;
  return { scores: { a: shares.a.mean, b: shares.b.mean }, difference, interval, pValue };
}

function conclusionFrom({ pValue, difference }: Figures): Conclusion {
  if (pValue >= 0.05) return 'unclear';
  return difference > 0 ? 'better' : 'worse';
}

function describeConclusion(conclusion: Conclusion, figures?: Figures): string {
  const leavesOutZero = figures && (figures.interval[0] > 0 || figures.interval[1] < 0);
  return conclusion === 'unclear' && leavesOutZero ? TOO_FEW_CHANGED : CONCLUSIONS[conclusion];
}

function describeRows({ failedRequests: failed, unpaired, errors }: Pairing): string[] {
  const lines: string[] = [];
  if (failed.a + failed.b > 0)
    lines.push(`Left out: ${plural(failed.a, 'failed request')} in A, and ${grouped(failed.b)} in B.`);
  if (unpaired > 0) lines.push(`Left out: ${plural(unpaired, 'row')} with no partner of the same id and case.`);
  if (errors.a + errors.b > 0)
    lines.push(
      `${plural(errors.a, 'row')} in A and ${grouped(errors.b)} in B could not be graded. Such a row is a wrong reply only if it has a partner.`,
    );
  return lines;
}

function describeFigures(figures: Figures, pairing: Pairing, fileA: string, fileB: string): string[] {
  const { difference, interval, pValue } = figures;
  const { shares, hasMixedReplies, gained, lost } = pairing;
  function scoreLine(name: string, file: string, { count, sum, mean }: Shares): string {
    const basis = `${hasMixedReplies ? 'the mean' : grouped(sum)} of ${plural(count, 'paired task')}`;
    return `${name}: ${percent(mean)} (${basis})  ${printable(file)}`;
  }
  const points = (share: number): string => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`;
  const p = pValue < 1e-4 ? '< 0.0001' : `= ${Number(pValue.toPrecision(3))}`;
  return [
    scoreLine('A', fileA, shares.a),
    scoreLine('B', fileB, shares.b),
    `B − A: ${points(difference)} points, 95% interval ${interval.map(points).join(' to ')}`,
    `${grouped(gained)} gained, ${grouped(lost)} lost; ${hasMixedReplies ? 'paired t test' : 'exact McNemar'} p ${p}`,
  ];
}

function describeLost({ lost, lostIds, hasMixedReplies }: Pairing): string[] {
  if (lost === 0) return [];
  const heading = hasMixedReplies ? 'Right less often' : 'From right to wrong';
  return [
    `${heading}${lost > SHOWN_IDS ? `, the first ${SHOWN_IDS}` : ''}:`,
    ...lostIds.map((id) => `  ${printable(id)}`),
  ];
}
