import wilson from 'wilson-score-interval';

export type Interval = [low: number, high: number];

/** The 95% Wilson interval of `hits` ÷ `total`. Its ends at 0 and 1 are exact, where rounding would blur them. */
export function wilsonInterval(hits: number, total: number): Interval {
  const { left, right } = wilson(hits, total);
  return [hits === 0 ? 0 : left, hits === total ? 1 : right];
}

/** More than a share can lose by floating point, and less than two shares of a million rows can differ. */
export const ROUNDING_ERROR = 1e-13;

/** Rounded down, so that 100.0% means every one. */
export function percent(share: number): string {
  return `${(Math.floor(1000 * (share + ROUNDING_ERROR)) / 10).toFixed(1)}%`;
}

/** Rounded outwards, so that it holds the true interval. */
export function intervalText([low, high]: Readonly<Interval>): string {
  return `${(Math.floor(1000 * low) / 10).toFixed(1)}–${(Math.ceil(1000 * high) / 10).toFixed(1)}%`;
}
