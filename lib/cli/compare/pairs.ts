import type { Fields } from '../../batch/fields.js';
import type { Outcome } from '../../batch/grading/ledger.js';
import { Shares } from '../../batch/grading/shares.js';
import { invalid } from '../../support/errors.js';
import { hashOf } from '../../support/hash.js';
import { printable, quote } from '../../support/wording.js';
import { IdMap } from '../id-map.js';
import { forEachRecord, keyOf } from '../records.js';
import { varianceIfShuffled } from './statistics.js';

export const SHOWN_IDS = 10;

type Side = 'a' | 'b';

/** Two files of results, matched by task: an id and a case. The pairs are the tasks that have a reply in both. */
export class Pairing {
  /** For each pair, the share of its replies that are right in B, less that in A. */
  readonly changes: number[] = [];
  readonly shares = { a: new Shares(), b: new Shares() };
  /** Whether some pair has both right and wrong replies in one file. */
  hasMixedReplies = false;
  /** The variance of the sum of the changes, if each pair's replies were shuffled between the files. */
  shuffledVariance = 0;
  gained = 0;
  lost = 0;
  /** The first few whose share fell. */
  readonly lostIds: string[] = [];
  tasksInA = 0;
  hasSharedId = false;
  /** The tasks that have a failed request and no reply. */
  readonly failedRequests = { a: 0, b: 0 };
  readonly errors = { a: 0, b: 0 };
  /** The rows whose task is missing from the other file. */
  unpaired = 0;
}

/** What is kept of a task. Hashes stand for its case and its model, which keeps a million of them small. */
class Results {
  /** These count its replies, and are undefined if that file lacks the task. */
  a?: number;
  b?: number;
  aRight = 0;
  bRight = 0;
  /** Undefined while the task has only error lines. */
  answerHash?: number;
  /** Of n and k, which old result lines lack. */
  sizeHash?: number;
  /** In the file that is being read: of its model's name, and of that name's stem, which is all that an error line tells. */
  modelHash?: number;
  stemHash?: number;
}

/** An id's first case is kept under the id. Any other is kept under the id, this character and the case. */
const BEFORE_CASE = '\0';

export async function pairUp(fileA: string, fileB: string): Promise<Pairing> {
  const pairing = new Pairing();
  const tasks = new IdMap<Results>();
  const resultsAt = (key: string): Results => tasks.get(key) ?? tasks.add(key, new Results());

  function resultsFor(side: Side, id: string, line: Fields): Results {
    const first = resultsAt(id);
    if (side === 'b' && first.a !== undefined) pairing.hasSharedId = true;
    if (line.error) return first; // It does not tell its case.

    const { problem, rule, answer, runs, n, k } = line;
    const answerHash = smallHash([problem, rule, answer, runs]);
    const sizeHash =
      k == null ? undefined : smallHash([n, k].map((size) => (typeof size === 'string' ? Number(size) : size)));
    if (!agree(first.answerHash, answerHash) || !agree(first.sizeHash, sizeHash))
      return resultsAt(`${id}${BEFORE_CASE}${answerHash} ${sizeHash}`);
    first.answerHash = answerHash;
    first.sizeHash ??= sizeHash;
    return first;
  }

  async function read(side: Side, file: string): Promise<void> {
    let hasVerdicts = false;
    await forEachRecord(file, (line) => {
      const isResult = 'verdict' in line || ('line' in line && ('error' in line || 'moves' in line));
      if (!isResult) throw invalid('this is no result line; compare reads what kmoves evaluate prints');
      hasVerdicts ||= 'verdict' in line || 'error' in line;
      if (line.error) pairing.errors[side]++;
      const id = keyOf(line);
      if (id === undefined) pairing.unpaired++;
      else record(resultsFor(side, id, line), side, id, line);
    });
    if (!hasVerdicts) throw invalid(`${printable(file)} has no verdicts: its rows were only solved`);
  }

  await read('a', fileA);
  await read('b', fileB);
  for (const [key, results] of tasks) count(pairing, key, results);
  return pairing;
}

function record(results: Results, side: Side, id: string, line: Fields): void {
  if (results[side] === undefined) results.modelHash = results.stemHash = undefined;
  const outcome = outcomeOf(line);
  results[side] = (results[side] ?? 0) + Number(outcome !== 'failedRequest');
  if (outcome === 'right') results[side === 'a' ? 'aRight' : 'bRight']++;

  if (line.lacksModel === true || outcome === 'failedRequest' || typeof line.group !== 'string') return;
  const names = { modelHash: modelOn(line, line.group), stemHash: line.group.replace(/(^| )(n|k|rule)=.*/s, '') };
  for (const field of ['modelHash', 'stemHash'] as const) {
    if (names[field] === '') continue;
    const hash = smallHash(names[field]);
    if (!agree(results[field], hash))
      throw invalid(
        `the id ${quote(id)} repeats under another model, so rows cannot be paired; keep one model in a file`,
      );
    results[field] = hash;
  }
}

/** A line's group, less the part that `by` added, which is the line's own n, k or rule. Empty if that cannot be told. */
function modelOn(line: Fields, group: string): string {
  const part = /(?:^| )(n|k|rule)=(\w+)$/.exec(group);
  if (!part) return group;
  const [, field, value] = part;
  const own = line[field];
  if (own === undefined) return '';
  const isOwn = (own ?? 'none') === value || own === Number(value);
  return isOwn ? group.slice(0, part.index) : group;
}

/** V8 keeps so small a number inside its object. */
const smallHash = (value: unknown): number => hashOf(JSON.stringify(value)) % 2 ** 30;
/** A hash that is not known agrees with any. */
const agree = (one?: number, other?: number): boolean => one === undefined || other === undefined || one === other;

function outcomeOf({ verdict, requestFailed, reason }: Fields): Outcome {
  if (verdict === 'accepted') return 'right';
  // Result files from before `requestFailed` say so only in their reason.
  const saysFailed = typeof reason === 'string' && /^no answer: (the request failed|no reply has this id)/.test(reason);
  return requestFailed === true || saysFailed ? 'failedRequest' : 'wrong';
}

function count(pairing: Pairing, key: string, { a, b, aRight, bRight }: Results): void {
  if (a !== undefined) pairing.tasksInA++;
  if (a === 0) pairing.failedRequests.a++;
  if (b === 0) pairing.failedRequests.b++;
  if (a === undefined || b === undefined) {
    pairing.unpaired += Math.max(1, a ?? b ?? 0);
    return;
  }
  if (a === 0 || b === 0) return;

  pairing.shares.a.add(aRight, a);
  pairing.shares.b.add(bRight, b);
  pairing.hasMixedReplies ||= (aRight > 0 && aRight < a) || (bRight > 0 && bRight < b);
  const change = (bRight * a - aRight * b) / (a * b);
  pairing.changes.push(change);
  pairing.shuffledVariance += varianceIfShuffled(aRight + bRight, a, b);
  if (change > 0) pairing.gained++;
  if (change < 0) {
    pairing.lost++;
    if (pairing.lostIds.length < SHOWN_IDS) pairing.lostIds.push(key.split(BEFORE_CASE)[0]);
  }
}
