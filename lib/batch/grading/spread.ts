/** The variance of one row that is right half of the time. */
const ONE_ROW_OF_VARIANCE = 0.25;

/** How the tasks' shares vary. The tasks that several models have under one key tend to agree, and form a cluster. */
export class Spread {
  /** For each cluster, its tasks and the sum of their shares. */
  private readonly tasks: Uint16Array;
  private readonly shares: Float64Array;
  private count = 0;
  private sum = 0;
  private sumOfSquares = 0;
  /** The sum of 1 ÷ replies: the variance, in rows, if all replies were independent. */
  private independentVariance = 0;

  constructor(clusters: number) {
    this.tasks = new Uint16Array(clusters);
    this.shares = new Float64Array(clusters);
  }

  add(cluster: number, right: number, replies: number): void {
    const share = right / replies;
    this.tasks[cluster]++;
    this.shares[cluster] += share;
    this.count++;
    this.sum += share;
    this.sumOfSquares += share ** 2;
    this.independentVariance += 1 / replies;
  }

  /**
   * How many tasks tell as much as one independent row: the variance of their mean, over that of as many such rows.
   * It is 1 if each task's replies agree, 1/m if m replies to each are independent, and m if m models always agree.
   */
  designEffect(): number {
    const { tasks, shares, count } = this;
    const p = this.sum / count;
    const least = this.independentVariance / count;
    // A score near 0 or 1 cannot show whether replies agree, so a little variance is added in which they do.
    const added = ONE_ROW_OF_VARIANCE * least;

    const amongRows = count * p * (1 - p) + added;
    const amongTasks = this.sumOfSquares - count * p ** 2 + added;
    let amongClusters = 0;
    for (let i = 0; i < tasks.length; i++) {
      if (tasks[i] > 0) amongClusters += (shares[i] - p * tasks[i]) ** 2 + (added * tasks[i] ** 2) / count;
    }
    // Replies or models that happen to disagree tell no more than independent ones.
    return Math.max(least, amongTasks / amongRows, amongClusters / amongRows);
  }
}
