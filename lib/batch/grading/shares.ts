/** Far more than a number holds, so that a quotient is rounded only once. */
const FRACTION_BITS = 128;

/**
 * Tasks, each with its share of right replies, and the stray rows that belong to no task. A stray row weighs as much as
 * an average reply. They add up exactly, or a score of 0.8 could come out just below it.
 */
export class Shares {
  tasks = 0;
  replies = 0;
  strays = 0;
  private rightStrays = 0;
  /** For each number of replies, the right ones of all the tasks that have so many. */
  private readonly rightByReplies = new Map<number, number>();

  /** Adds `tasks` tasks of `replies` replies each, with `right` right ones among them all. */
  add(right: number, replies: number, tasks = 1): this {
    if (tasks > 0) this.rightByReplies.set(replies, (this.rightByReplies.get(replies) ?? 0) + right);
    this.tasks += tasks;
    this.replies += tasks * replies;
    return this;
  }

  addStrays(right: number, rows: number): void {
    this.rightStrays += right;
    this.strays += rows;
  }

  /** Whether some tasks have more replies than others. */
  get isUneven(): boolean {
    return this.rightByReplies.size > 1;
  }

  /** In tasks. Where there is none, each stray row stands for one. */
  get strayWeight(): number {
    return this.tasks === 0 ? 1 : this.tasks / this.replies;
  }

  /** The tasks, and as many whole ones as the stray rows weigh. */
  get count(): number {
    return this.tasks === 0 ? this.strays : this.tasks + Math.floor((this.strays * this.tasks) / this.replies);
  }

  /** Requires: there is a row. */
  get sum(): number {
    return this.meanTimes(this.count);
  }

  /** Requires: there is a row. */
  get mean(): number {
    return this.meanTimes(1);
  }

  private meanTimes(factor: number): number {
    let [numerator, denominator] = [0n, 1n];
    for (const [replies, right] of this.rightByReplies) {
      numerator = numerator * BigInt(replies) + BigInt(right) * denominator;
      denominator *= BigInt(replies);
    }
    denominator *= BigInt(Math.max(1, this.tasks));
    // That is the tasks' mean share. It stands for each of their replies, and the stray rows join those.
    numerator = numerator * BigInt(this.replies) + BigInt(this.rightStrays) * denominator;
    denominator *= BigInt(this.replies + this.strays);
    return Number(((numerator * BigInt(factor)) << BigInt(FRACTION_BITS)) / denominator) / 2 ** FRACTION_BITS;
  }
}
