import type { Problem, Shape } from '../problems/problem.js';
import { invalid } from '../support/errors.js';
import { MAX_K, MAX_N } from '../support/limits.js';
import { quote } from '../support/wording.js';
import type { Case } from './case.js';
import { seededRandom } from './random.js';

/** Unless huge answers are asked for, a shape's k stops here, which keeps an answer under 200 KB at the contests' sizes. */
const MODEST_K = 200_000;

/** Each round gives one case of every shape, with n drawn from that round's range. */
const ROUNDS: readonly (readonly [number, number])[] = [
  [1, 4],
  [5, 12],
  [13, 40],
  [41, 100],
];

export interface GenerateOptions {
  readonly seed: string;
  readonly n?: number;
  /** A bound on n below the contest's. */
  readonly maxN?: number;
  readonly shape?: string;
  readonly huge?: boolean;
}

export interface Generated extends Case {
  readonly shape: string;
}

/** The number of cases that covers every shape at every size. */
export function suiteSize(problem: Problem, shape?: string): number {
  return findShapes(problem, shape).length * ROUNDS.length;
}

/** Case number `index` of a seed. It is within the contest's limits, unless `n` itself is past them. */
export function generateCase(
  problem: Problem,
  rule: string | null,
  index: number,
  options: GenerateOptions,
): Generated {
  const shapes = findShapes(problem, options.shape);
  const shape = shapes[index % shapes.length];
  const random = seededRandom(`${options.seed}/${index}`);
  const contest = problem.contest(rule);

  const [low, high] = ROUNDS[Math.floor(index / shapes.length) % ROUNDS.length];
  const maxN = Math.min(contest.maxN, options.maxN ?? contest.maxN);
  const n = options.n ?? (shape.fullSize ? maxN : Math.min(maxN, random.between(low, high)));
  const contestK = contest.maxK === 'n' ? n : contest.maxK;
  const maxK = Math.min(contestK, options.huge ? MAX_K : MODEST_K);
  const made = shape.make(random, n, maxK);
  const text = contest.leadingZero ? made.text : made.text.replace(/^0/, () => String(random.between(1, 9)));
  return { problem, rule, text, k: Math.min(made.k, maxK), shape: shape.name };
}

/** The cases that follow the shapes in a default suite. */
export function cornerCases(
  problem: Problem,
  rule: string | null,
  { seed, huge, maxN = MAX_N }: GenerateOptions,
): Generated[] {
  return problem.corners(rule).flatMap(({ name, text, k, isHuge }, index) => {
    const made = typeof text === 'string' ? text : text(seededRandom(`${seed}/corner/${index}`));
    return (isHuge && !huge) || made.length > maxN ? [] : [{ problem, rule, text: made, k, shape: name }];
  });
}

function findShapes(problem: Problem, name?: string): readonly Shape[] {
  const shapes = name === undefined ? problem.shapes : problem.shapes.filter((shape) => shape.name === name);
  if (shapes.length > 0) return shapes;
  throw invalid(`unknown shape ${quote(name)}; the shapes are ${problem.shapes.map((s) => s.name).join(', ')}`);
}
