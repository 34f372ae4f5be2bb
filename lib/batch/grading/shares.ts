/** Far more than a number holds, so that a quotient is rounded only once. */
const FRACTION_BITS = 128;

/** Tasks, each with its share of right replies. They add up exactly, or a score of 0.8 could come out just below it. */
export class Shares {
  count = 0;
  /** For each number of replies, the right ones of all the tasks that have so many. */
  private readonly rightByReplies = new Map<number, number>();

  /** Adds `tasks` tasks of `replies` replies each, with `right` right ones among them all. */
  add(right: number, replies: number, tasks = 1): this {
    if (tasks > 0) this.rightByReplies.set(replies, (this.rightByReplies.get(replies) ?? 0) + right);
    this.count += tasks;
    return this;
  }

  /** Whether some tasks have more replies than others. */
  get isUneven(): boolean {
    return this.rightByReplies.size > 1;
  }

  get sum(): number {
    return this.sumOver(1);
  }

  /** Requires: there is a task. */
  get mean(): number {
    return this.sumOver(this.count);
  }

  private sumOver(divisor: number): number {
    let [numerator, denominator] = [0n, 1n];
    for (const [replies, right] of this.rightByReplies) {
      numerator = numerator * BigInt(replies) + BigInt(right) * denominator;
      denominator *= BigInt(replies);
    }
    return Number((numerator << BigInt(FRACTION_BITS)) / (denominator * BigInt(divisor))) / 2 ** FRACTION_BITS;
  }
}
