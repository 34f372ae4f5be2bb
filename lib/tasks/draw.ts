import { joinRuns, lengthOf } from '../answers/runs.js';
import { answerTo } from '../answers/solution.js';
import type { Case } from '../cases/case.js';
import { seededRandom } from '../cases/random.js';
import type { Problem, Random } from '../problems/problem.js';
import { invalid, type KmovesError } from '../support/errors.js';
import { grouped, plural } from '../support/wording.js';
import { HEAD_LENGTH, type TaskCase, taskCase } from './id.js';

export type Span = readonly [low: number, high: number];

/** The cases to draw from. Without a range of k, it is 1 to n, which keeps an answer about as long as its case. */
export interface Space {
  readonly problem: Problem;
  readonly rule: string | null;
  readonly n: Span;
  readonly k?: Span;
  readonly split: Split;
}

export const SPLITS = ['test', 'train', 'all'] as const;
export type Split = (typeof SPLITS)[number];

/** Whether an answer can differ from its input is settled by this length, so longer cases are not probed. */
const PROBE_LENGTH = 16;
const PROBES = 1000;

const budgets = ({ k }: Space, n: number): Span => k ?? [1, n];

function sizeAt(space: Space, n: number): number {
  const [low, high] = budgets(space, n);
  return space.problem.alphabet.symbols.length ** Math.min(n, HEAD_LENGTH) * (high - low + 1);
}

/** A hash from 0 to `buckets` − 1. Users keep the tasks that it chose, so it can never be swapped for another. */
const pinnedHash = (text: string, buckets: number): number => seededRandom(text).between(0, buckets - 1);

/** A tenth of all cases are for testing, whatever the seed or the rule. Users keep their sets, so a test pins this. */
function splitOf({ problem, text, k }: Case): Split {
  return pinnedHash(`split/${problem.name}/${k}/${text}`, 10) === 0 ? 'test' : 'train';
}

/** Repeating the input must not be right, and a contest that allows no leading zero gets none. */
function isWorthAsking({ split }: Space, parsed: Case): boolean {
  const { problem, rule, text } = parsed;
  if (split !== 'all' && splitOf(parsed) !== split) return false;
  if (text.startsWith('0') && !problem.contest(rule).leadingZero) return false;
  const { runs } = answerTo(parsed);
  return lengthOf(runs) !== text.length || joinRuns(runs) !== text;
}

/**
 * `count` different cases that are worth asking.
 * @throws {KmovesError} at once, if the space has too few.
 */
export function drawCases(space: Space, count: number, seed: string): Iterable<TaskCase> {
  const longest = space.n[1];
  const probing = seededRandom('probe');
  const probes = Array.from({ length: PROBES }, () => randomCase(space, Math.min(longest, PROBE_LENGTH), probing));
  const share = probes.filter((probe) => isWorthAsking(space, probe)).length / PROBES;
  if (share === 0) throw tooFew(space, 0, count);
  const isRoomy = share * sizeAt(space, longest) >= 2 * count;
  return (isRoomy ? sampled : shuffled)(space, count, seededRandom(`tasks/${seed}`));
}

function tooFew({ split }: Space, found: number, count: number): KmovesError {
  const [noun, otherCure] = split === 'all' ? ['task', ''] : [`${split} task`, 'draw from the split all, '];
  return invalid(
    `these ranges of n and k hold ${plural(found, noun)} whose answer differs from the input, and ${grouped(count)} were asked for; widen a range, ${otherCure}or lower the count`,
  );
}

function randomCase(space: Space, n: number, random: Random): TaskCase {
  const { problem, rule } = space;
  const head = random.text(problem.alphabet.symbols, Math.min(n, HEAD_LENGTH));
  return taskCase(problem, rule, n, random.between(...budgets(space, n)), head);
}

function* sampled(space: Space, count: number, random: Random): Generator<TaskCase> {
  // Hashes take a tenth of the memory of ids. A collision only skips a case.
  const seen = new Set<number>();
  while (seen.size < count) {
    const drawn = randomCase(space, random.between(...space.n), random);
    if (!isWorthAsking(space, drawn)) continue;
    const hash = pinnedHash(drawn.id, 2 ** 30);
    if (seen.has(hash)) continue;
    seen.add(hash);
    yield drawn;
  }
}

/** For a space so small that drawing at random might never end: every case is tried. */
function shuffled(space: Space, count: number, random: Random): Iterable<TaskCase> {
  let size = 0;
  for (let n = space.n[0]; n <= space.n[1]; n++) size += sizeAt(space, n);
  const worthy = new Uint32Array(size);
  let found = 0;
  for (let index = 0; index < size; index++) if (isWorthAsking(space, caseAt(space, index))) worthy[found++] = index;
  if (found < count) throw tooFew(space, found, count);

  return (function* () {
    for (let taken = 0; taken < count; taken++) {
      const chosen = random.between(taken, found - 1);
      const parsed = caseAt(space, worthy[chosen]);
      worthy[chosen] = worthy[taken];
      yield taskCase(parsed.problem, parsed.rule, parsed.text.length, parsed.k, parsed.text);
    }
  })();
}

/** Numbers the cases by n, then k, then string. */
function caseAt(space: Space, index: number): Case {
  const { problem, rule } = space;
  const { symbols } = problem.alphabet;
  let [n] = space.n;
  let rest = index;
  while (rest >= sizeAt(space, n)) rest -= sizeAt(space, n++);
  let text = '';
  for (; text.length < n; rest = Math.floor(rest / symbols.length)) text += symbols[rest % symbols.length];
  return { problem, rule, text, k: budgets(space, n)[0] + rest };
}
