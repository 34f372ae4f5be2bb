import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import { type Interval, wilsonInterval } from '../../support/proportion.js';

/** Paired rows, by whether each is right in A and in B. */
export interface Pairs {
  bothRight: number;
  lost: number;
  gained: number;
  bothWrong: number;
}

export const pairCount = ({ bothRight, lost, gained, bothWrong }: Pairs): number =>
  bothRight + lost + gained + bothWrong;

/** The exact two-sided McNemar test: how likely so uneven a split of the changed rows is, if each is a coin toss. */
export function mcNemar({ lost, gained }: Pairs): number {
  return Math.min(1, 2 * binomialCdf(Math.min(lost, gained), lost + gained, 0.5));
}

/** The 95% interval of B − A, by Newcombe's method for pairs: the two Wilson intervals, joined by their correlation. */
export function differenceInterval(pairs: Pairs): Interval {
  const { bothRight, lost, gained, bothWrong } = pairs;
  const total = pairCount(pairs);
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
