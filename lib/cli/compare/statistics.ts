import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { type Interval, wilsonInterval } from '../../support/proportion.js';

/** Paired tasks, by whether each is right in A and in B. */
export interface Pairs {
  bothRight: number;
  lost: number;
  gained: number;
  bothWrong: number;
}

/** The exact two-sided McNemar test: how likely so uneven a split of the changed tasks is, if each is a coin toss. */
export function mcNemar({ lost, gained }: Pairs): number {
  return Math.min(1, 2 * binomialCdf(Math.min(lost, gained), lost + gained, 0.5));
}

/** The 95% interval of B − A, by Newcombe's method for pairs: the two Wilson intervals, joined by their correlation. */
export function differenceInterval({ bothRight, lost, gained, bothWrong }: Pairs): Interval {
  const total = bothRight + lost + gained + bothWrong;
  const [a, b] = [bothRight + lost, bothRight + gained].map((right) => {
    const [low, high] = wilsonInterval(right, total);
    return { down: right / total - low, up: high - right / total, spread: Math.sqrt(right * (total - right)) };
  });
  const agreement = bothRight * bothWrong - lost * gained;
  const corrected = agreement > 0 ? Math.max(0, agreement - total / 2) : agreement;
  const correlation = corrected === 0 ? 0 : corrected / (a.spread * b.spread);
  const reach = (x: number, y: number): number => Math.sqrt(x * x + y * y - 2 * correlation * x * y);
  const difference = (gained - lost) / total;
  return [difference - reach(b.down, a.up), difference + reach(b.up, a.down)];
}

/** The variance of a task's change, if its `a` and `b` replies, with `right` right ones in all, were shuffled between the files. */
export function varianceIfShuffled(right: number, a: number, b: number): number {
  const share = right / (a + b);
  return ((share * (1 - share) * (a + b)) / (a + b - 1)) * (1 / a + 1 / b);
}

/**
 * The two-sided paired t test on each task's change, and the 95% interval of the mean change.
 * Requires: `shuffledVariance`, the sum of the tasks' `varianceIfShuffled`, is above 0.
 */
export function pairedT(changes: readonly number[], shuffledVariance: number): { pValue: number; interval: Interval } {
  const n = changes.length;
  if (n === 1) return { pValue: 1, interval: [-1, 1] };
  const mean = changes.reduce((sum, change) => sum + change) / n;
  const seenVariance = changes.reduce((sum, change) => sum + (change - mean) ** 2, 0) / (n - 1) / n;
  // Where one file has fewer samples, chance makes many small changes one way and a few large ones the other.
  // A run that happens to have none of the large ones would show too little spread.
  const error = Math.sqrt(Math.max(seenVariance, shuffledVariance / n ** 2));
  const reach = tQuantile(0.975, n - 1) * error;

  // No exact test gives less than the chance that all changes go one way.
  const leastP = Math.min(1, 2 ** (1 - changes.filter((change) => change !== 0).length));
  return {
    pValue: Math.max(2 * tCdf(-Math.abs(mean) / error, n - 1), leastP),
    interval: [Math.max(-1, mean - reach), Math.min(1, mean + reach)],
  };
}
