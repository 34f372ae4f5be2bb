import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import ttest from '@stdlib/stats-ttest';
import { type Interval, wilsonInterval } from '../../support/proportion.js';

/** Paired rows, by whether each is right in A and in B. */
export interface Pairs {
  bothRight: number;
  lost: number;
  gained: number;
  bothWrong: number;
}

/** The exact two-sided McNemar test: how likely so uneven a split of the changed rows is, if each is a coin toss. */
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

/** The two-sided paired t test on each task's change, and the 95% interval of the mean change. */
export function pairedT(changes: number[]): { pValue: number; interval: Interval } {
  // A few like changes look certain to the t test. No exact test gives less than the chance that all go one way.
  const changed = changes.filter((change) => change !== 0).length;
  const leastP = Math.min(1, 2 ** (1 - changed));

  const [first] = changes;
  if (changes.every((change) => change === first)) {
    // There is no spread to measure. Yet up to this share of all tasks may differ from those seen, by any amount.
    const [, unseen] = wilsonInterval(0, changes.length);
    return { pValue: leastP, interval: [first - unseen * (1 + first), first + unseen * (1 - first)] };
  }
  const { pValue, ci } = ttest(changes);
  return { pValue: Math.max(pValue, leastP), interval: [Math.max(-1, ci[0]), Math.min(1, ci[1])] };
}
