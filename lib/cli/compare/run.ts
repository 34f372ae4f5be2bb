import { seededRandom } from '../../cases/random.js';
import { invalid } from '../../support/errors.js';
import { percent } from '../../support/proportion.js';
import { grouped, plural, printable, quote } from '../../support/wording.js';
import type { CommonFlags } from '../flags.js';
import { statInput } from '../input.js';
import { isStdin, print, printJson, tell } from '../io.js';
import { forEachRecord, keyOf } from '../records.js';
import { differenceInterval, mcNemar, type Pairs } from './statistics.js';

const SHOWN_IDS = 10;

/** A file of results. To keep a million rows small, a row is one number: twice its case's hash, plus 1 if it is right. */
interface Results {
  readonly byId: Map<string, number>;
  total: number;
  accepted: number;
}

/** An error line does not tell its case. */
const UNKNOWN_CASE = 0;

function caseHash({ problem, rule, answer, error }: Record<string, unknown>): number {
  return error ? UNKNOWN_CASE : seededRandom(JSON.stringify([problem, rule, answer])).between(1, 2 ** 29 - 1);
}

async function readResults(file: string): Promise<Results> {
  const results: Results = { byId: new Map(), total: 0, accepted: 0 };
  let hasVerdicts = false;
  await forEachRecord(file, (fields) => {
    if (
      !('verdict' in fields || 'error' in fields || 'moves' in fields) ||
      !('line' in fields || 'verdict' in fields)
    ) {
      throw invalid('this is no result line; compare reads what kmoves evaluate prints');
    }
    const isRight = fields.verdict === 'accepted';
    const key = keyOf(fields);
    if (key !== undefined && results.byId.has(key)) {
      throw invalid(`the id ${quote(key)} repeats, so rows cannot be paired; keep one model and one reply for each id`);
    }
    if (key !== undefined) results.byId.set(key, 2 * caseHash(fields) + Number(isRight));
    hasVerdicts ||= 'verdict' in fields || 'error' in fields;
    results.total++;
    results.accepted += Number(isRight);
  });
  if (hasVerdicts) return results;
  throw invalid(`${printable(file)} has no verdicts: its rows were only solved`);
}

function pairUp(a: Results, b: Results): Pairs & { lostIds: string[]; otherCases: number } {
  const found = { bothRight: 0, lost: 0, gained: 0, bothWrong: 0, lostIds: [] as string[], otherCases: 0 };
  for (const [id, before] of a.byId) {
    const after = b.byId.get(id);
    if (after === undefined) continue;
    const [wasRight, isRight] = [before % 2 === 1, after % 2 === 1];
    if (wasRight) found[isRight ? 'bothRight' : 'lost']++;
    else found[isRight ? 'gained' : 'bothWrong']++;
    if (wasRight && !isRight && found.lostIds.length < SHOWN_IDS) found.lostIds.push(id);
    if (before >> 1 !== after >> 1 && before >> 1 !== UNKNOWN_CASE && after >> 1 !== UNKNOWN_CASE) found.otherCases++;
  }
  return found;
}

export async function run(fileA: string, fileB: string, flags: CommonFlags): Promise<void> {
  if (isStdin(fileA) && isStdin(fileB)) throw invalid('only one file can be standard input');
  statInput(fileB);
  const [a, b] = [await readResults(fileA), await readResults(fileB)];
  const pairs = pairUp(a, b);
  const { bothRight, lost, gained, bothWrong, lostIds, otherCases } = pairs;
  const paired = bothRight + lost + gained + bothWrong;
  if (paired === 0) throw invalid('the two files share no id, so no rows can be paired');

  const unpaired = a.total + b.total - 2 * paired;
  const difference = (gained - lost) / paired;
  const [interval, pValue] = [differenceInterval(pairs), mcNemar(pairs)];
  if (otherCases > 0)
    tell(`warning: ${plural(otherCases, 'id')} had another case in each file; compare runs of the same tasks.`);
  if (unpaired > 0) tell(`warning: ${plural(unpaired, 'row')} had no partner, and the comparison leaves them out.`);
  if (flags.json) {
    const scores = { a: (bothRight + lost) / paired, b: (bothRight + gained) / paired };
    printJson({ paired, unpaired, scores, gained, lost, difference, interval, pValue, lostIds });
    return;
  }

  const scoreLine = (name: string, file: string, right: number, { accepted, total }: Results): string => {
    const whole = total > paired ? `; ${percent(accepted, total)} of all its ${grouped(total)}` : '';
    return `${name}: ${percent(right, paired)} (${grouped(right)} of ${plural(paired, 'paired row')}${whole})  ${printable(file)}`;
  };
  const points = (share: number): string => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`;
  const lines = [
    scoreLine('A', fileA, bothRight + lost, a),
    scoreLine('B', fileB, bothRight + gained, b),
    `B − A: ${points(difference)} points, 95% interval ${interval.map(points).join(' to ')}`,
    `${grouped(gained)} gained, ${grouped(lost)} lost; exact McNemar p ${pValue < 1e-4 ? '< 0.0001' : `= ${Number(pValue.toPrecision(3))}`}`,
    pValue < 0.05
      ? `B is ${gained > lost ? 'better' : 'worse'} than A by more than chance would explain.`
      : 'The difference is no more than chance could explain.',
    ...(lost > 0 ? [`From right to wrong${lost > SHOWN_IDS ? `, the first ${SHOWN_IDS}` : ''}:`] : []),
    ...lostIds.map((id) => `  ${printable(id)}`),
  ];
  print(`${lines.join('\n')}\n`);
}
