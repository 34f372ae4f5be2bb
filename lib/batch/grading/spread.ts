/** The variance of one row that is right half of the time. */
const ONE_ROW_OF_VARIANCE = 0.25;

/** How the tasks' shares vary. The tasks that several models have under one key tend to agree, and form a cluster. */
export class Spread {
  /** For each cluster, its tasks and the sum of their shares. */
  private readonly tasks: Float64Array;
  private readonly shares: Float64Array;
  private count = 0;
  private sum = 0;
  /** The sums of weight², times 1, the share and its square. */
  private readonly squared = { weights: 0, shares: 0, squares: 0 };
  /** The sum of weight² ÷ replies: the variance, in rows, if all replies were independent. */
  private independentVariance = 0;

  constructor(clusters: number) {
    this.tasks = new Float64Array(clusters);
    this.shares = new Float64Array(clusters);
  }

  /** A task has a `weight` of 1, and stray rows have their own. */
  add(cluster: number, right: number, replies: number, weight: number): void {
    const share = right / replies;
    this.tasks[cluster] += weight;
    this.shares[cluster] += weight * share;
    this.count += weight;
    this.sum += weight * share;
    this.squared.weights += weight ** 2;
    this.squared.shares += weight ** 2 * share;
    this.squared.squares += (weight * share) ** 2;
    this.independentVariance += weight ** 2 / replies;
  }

  /**
   * How many tasks tell as much as one independent row: the variance of their mean, over that of as many such rows.
   * It is 1 if each task's replies agree, 1/m if m replies to each are independent, and m if m models always agree.
   */
  designEffect(): number {
    const { tasks, shares, count, squared } = this;
    const p = this.sum / count;
    const least = this.independentVariance / count;
    // A score near 0 or 1 cannot show whether replies agree, so a little variance is added in which they do.
    const added = ONE_ROW_OF_VARIANCE * least;

    const amongRows = count * p * (1 - p) + added;
    const amongTasks = squared.squares - 2 * p * squared.shares + p ** 2 * squared.weights + added;
    let amongClusters = 0;
    for (let i = 0; i < tasks.length; i++) {
      if (tasks[i] > 0) amongClusters += (shares[i] - p * tasks[i]) ** 2 + (added * tasks[i] ** 2) / count;
    }
    // Replies or models that happen to disagree tell no more than independent ones.
    return Math.max(least, amongTasks / amongRows, amongClusters / amongRows);
  }
}
