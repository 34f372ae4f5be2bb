import type { Fields } from '../../batch/fields.js';
import type { Outcome } from '../../batch/grading/ledger.js';
import { invalid } from '../../support/errors.js';
import { hashOf } from '../../support/hash.js';
import { printable, quote } from '../../support/wording.js';
import { IdMap } from '../id-map.js';
import { forEachRecord, keyOf } from '../records.js';

export const SHOWN_IDS = 10;

type Side = 'a' | 'b';

/** Two files of results, matched by id. The pairs are the ids that have one case, and a reply, in both. */
export class Pairing {
  /** For each pair, the share of its replies that are right in B, less that in A. */
  readonly changes: number[] = [];
  /** The sums of those shares. */
  readonly right = { a: 0, b: 0 };
  /** Whether some pair has several replies in one file. */
  hasSamples = false;
  gained = 0;
  lost = 0;
  /** The first few whose share fell. */
  readonly lostIds: string[] = [];
  readonly ids = { a: 0, shared: 0 };
  /** The ids that have a failed request and no reply. */
  readonly failedRequests = { a: 0, b: 0 };
  readonly errors = { a: 0, b: 0 };
  /** The rows whose id is missing from the other file, or has another case there. */
  unpaired = 0;
}

/** What is kept of an id. Hashes stand for its case and its model, which keeps a million of them small. */
class Results {
  /** These count its replies, and are undefined if that file lacks the id. */
  a?: number;
  b?: number;
  aRight = 0;
  bRight = 0;
  /** Undefined while the id has only error lines. */
  answerHash?: number;
  /** Of n and k, which old result lines lack. */
  sizeHash?: number;
  /** In the file that is being read. */
  modelHash?: number;
  hasTwoCases = false;
}

export async function pairUp(fileA: string, fileB: string): Promise<Pairing> {
  const pairing = new Pairing();
  const byId = new IdMap<Results>();

  async function read(side: Side, file: string): Promise<void> {
    let hasVerdicts = false;
    await forEachRecord(file, (line) => {
      const isResult = 'verdict' in line || ('line' in line && ('error' in line || 'moves' in line));
      if (!isResult) throw invalid('this is no result line; compare reads what kmoves evaluate prints');
      hasVerdicts ||= 'verdict' in line || 'error' in line;
      if (line.error) pairing.errors[side]++;
      const id = keyOf(line);
      if (id === undefined) pairing.unpaired++;
      else record(byId.get(id) ?? byId.add(id, new Results()), side, id, line);
    });
    if (!hasVerdicts) throw invalid(`${printable(file)} has no verdicts: its rows were only solved`);
  }

  await read('a', fileA);
  await read('b', fileB);
  for (const [id, results] of byId) count(pairing, id, results);
  return pairing;
}

function record(results: Results, side: Side, id: string, line: Fields): void {
  if (results[side] === undefined) results.modelHash = undefined;
  const outcome = outcomeOf(line);
  results[side] = (results[side] ?? 0) + Number(outcome !== 'failedRequest');
  if (outcome === 'right') results[side === 'a' ? 'aRight' : 'bRight']++;

  const { group, error, problem, rule, answer, runs, n, k } = line;
  // A provider's error names no model, so under `by` its group is only the part that `by` adds.
  const model = typeof group === 'string' ? group.replace(/(^| )(n|k|rule)=\w+$/, '') : '';
  if (model !== '' && outcome !== 'failedRequest' && !agrees(results, 'modelHash', model))
    throw invalid(
      `the id ${quote(id)} repeats under another model, so rows cannot be paired; keep one model in a file`,
    );
  if (!error && !agrees(results, 'answerHash', [problem, rule, answer, runs])) results.hasTwoCases = true;
  const sizes = [n, k].map((size) => (typeof size === 'string' ? Number(size) : size));
  if (k != null && !agrees(results, 'sizeHash', sizes)) results.hasTwoCases = true;
}

/** Whether the id's earlier lines had the same value. The first sets it. */
function agrees(results: Results, part: 'answerHash' | 'sizeHash' | 'modelHash', value: unknown): boolean {
  const hash = hashOf(JSON.stringify(value)) % 2 ** 30; // V8 keeps so small a number inside its object.
  results[part] ??= hash;
  return results[part] === hash;
}

function outcomeOf({ verdict, requestFailed, reason }: Fields): Outcome {
  if (verdict === 'accepted') return 'right';
  // Result files from before `requestFailed` say so only in their reason.
  const saysFailed = typeof reason === 'string' && /^no answer: (the request failed|no reply has this id)/.test(reason);
  return requestFailed === true || saysFailed ? 'failedRequest' : 'wrong';
}

function count(pairing: Pairing, id: string, { a, b, aRight, bRight, hasTwoCases }: Results): void {
  const isShared = a !== undefined && b !== undefined;
  if (a !== undefined) pairing.ids.a++;
  if (isShared) pairing.ids.shared++;
  if (a === 0) pairing.failedRequests.a++;
  if (b === 0) pairing.failedRequests.b++;

  if (!isShared || hasTwoCases) {
    for (const replies of [a, b]) if (replies !== undefined) pairing.unpaired += Math.max(1, replies);
  } else if (a > 0 && b > 0) {
    pairing.right.a += aRight / a;
    pairing.right.b += bRight / b;
    pairing.hasSamples ||= a > 1 || b > 1;
    const change = (bRight * a - aRight * b) / (a * b); // One division, so that equal changes are equal numbers.
    pairing.changes.push(change);
    if (change > 0) pairing.gained++;
    if (change < 0 && pairing.lost++ < SHOWN_IDS) pairing.lostIds.push(id);
  }
}
