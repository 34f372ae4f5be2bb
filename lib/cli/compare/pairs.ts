import type { Fields } from '../../batch/fields.js';
import { invalid } from '../../support/errors.js';
import { hashOf } from '../../support/hash.js';
import { printable, quote } from '../../support/wording.js';
import { IdMap } from '../id-map.js';
import { forEachRecord, keyOf } from '../records.js';
import type { Pairs } from './statistics.js';

export const SHOWN_IDS = 10;

type Side = 'a' | 'b';

/** Two files of results, matched by id. The pairs are the ids that have one case, and a reply, in both. */
export interface Pairing extends Pairs {
  /** The first few that went from right to wrong. */
  readonly lostIds: string[];
  readonly ids: { a: number; shared: number };
  /** The ids that have a failed request and no reply. */
  readonly failedRequests: Record<Side, number>;
  readonly errors: Record<Side, number>;
  /** The rows whose id is missing from the other file, or has another case there. */
  unpaired: number;
}

type Outcome = 'right' | 'wrong' | 'failedRequest';

/** What is kept of an id. Hashes stand for its case, which keeps a million of them small. */
interface Results extends Record<Side, Outcome | undefined> {
  /** Undefined while the id has only error lines. */
  answerHash: number | undefined;
  /** Of n and k, which old result lines lack. */
  sizeHash: number | undefined;
  hasTwoCases: boolean;
}

export async function pairUp(fileA: string, fileB: string): Promise<Pairing> {
  const pairing: Pairing = {
    bothRight: 0,
    lost: 0,
    gained: 0,
    bothWrong: 0,
    lostIds: [],
    unpaired: 0,
    ids: { a: 0, shared: 0 },
    failedRequests: { a: 0, b: 0 },
    errors: { a: 0, b: 0 },
  };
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
      else record(byId.get(id) ?? byId.add(id, noResults()), side, id, line);
    });
    if (!hasVerdicts) throw invalid(`${printable(file)} has no verdicts: its rows were only solved`);
  }

  await read('a', fileA);
  await read('b', fileB);
  for (const [id, results] of byId) count(pairing, id, results);
  return pairing;
}

function noResults(): Results {
  return { a: undefined, b: undefined, answerHash: undefined, sizeHash: undefined, hasTwoCases: false };
}

/** A reply supersedes a failed request, whichever comes first. */
function record(results: Results, side: Side, id: string, line: Fields): void {
  const outcome = outcomeOf(line);
  if ((results[side] ?? 'failedRequest') === 'failedRequest') results[side] = outcome;
  else if (outcome !== 'failedRequest')
    throw invalid(`the id ${quote(id)} repeats, so rows cannot be paired; keep one model and one reply for each id`);

  const { error, problem, rule, answer, runs, n, k } = line;
  if (!error) noteCase(results, 'answerHash', [problem, rule, answer, runs]);
  if (k != null)
    noteCase(
      results,
      'sizeHash',
      [n, k].map((size) => (typeof size === 'string' ? Number(size) : size)),
    );
}

function noteCase(results: Results, part: 'answerHash' | 'sizeHash', values: readonly unknown[]): void {
  const hash = hashOf(JSON.stringify(values)) % 2 ** 30; // V8 keeps so small a number inside its object.
  results[part] ??= hash;
  results.hasTwoCases ||= results[part] !== hash;
}

function outcomeOf({ verdict, requestFailed, reason }: Fields): Outcome {
  if (verdict === 'accepted') return 'right';
  // Result files from before `requestFailed` say so only in their reason.
  const saysFailed = typeof reason === 'string' && /^no answer: (the request failed|no reply has this id)/.test(reason);
  return requestFailed === true || saysFailed ? 'failedRequest' : 'wrong';
}

function count(pairing: Pairing, id: string, { a, b, hasTwoCases }: Results): void {
  if (a) pairing.ids.a++;
  if (a && b) pairing.ids.shared++;
  if (a === 'failedRequest') pairing.failedRequests.a++;
  if (b === 'failedRequest') pairing.failedRequests.b++;

  if (!a || !b || hasTwoCases) pairing.unpaired += a && b ? 2 : 1;
  else if (a === 'right' && b === 'right') pairing.bothRight++;
  else if (a === 'wrong' && b === 'wrong') pairing.bothWrong++;
  else if (a === 'wrong' && b === 'right') pairing.gained++;
  else if (a === 'right' && b === 'wrong' && pairing.lost++ < SHOWN_IDS) pairing.lostIds.push(id);
}
