import { SortedReplies } from './ledger.js';
import { eachRowATask, type Scoring, scoredRows } from './score.js';
import { Shares } from './shares.js';
import { Spread } from './spread.js';
import { addUp, type Subtotal } from './tally.js';

// Rows that share an id, a case and a group are one task: they have one key in the ledgers of one model.
// The other rows are stray: those with no id, which are in no ledger, and those of the stray subtotals.

export function scoreTasks(subtotals: readonly Subtotal[]): Scoring {
  const counts = addUp(subtotals);
  const ofTasks = subtotals.filter(({ isStray }) => !isStray);
  const all = new SortedReplies(ofTasks);
  const strays = new SortedReplies(subtotals.filter(({ isStray }) => isStray));
  if (!all.hasRepeats() && !strays.hasRepeats()) return eachRowATask(counts);

  const shares = new Shares();
  const spread = new Spread(scoredRows(counts));
  let rightLeft = counts.verdicts.accepted;
  for (const { own } of byModel(ofTasks, all)) {
    own.forEachKey((key, right, replies) => {
      shares.add(right, replies);
      spread.add(all.placeOf(key), right, replies, 1);
      rightLeft -= right;
    });
  }
  shares.addStrays(rightLeft, scoredRows(counts) - all.length);

  // Stray rows with one key tend to agree too. A row with no id stands alone.
  let cluster = all.length;
  strays.forEachKey((key, right, rows) => {
    spread.add(all.has(key) ? all.placeOf(key) : cluster++, right, rows, rows * shares.strayWeight);
    rightLeft -= right;
  });
  const withoutId = shares.strays - strays.length;
  for (let i = 0; i < withoutId; i++) spread.add(cluster++, Number(i < rightLeft), 1, shares.strayWeight);
  return { shares, designEffect: spread.designEffect(), hasRepeats: true };
}

/** The failed requests that a reply makes up for, and the tasks that are left with failed requests alone. */
export function countFailures(subtotals: readonly Subtotal[]): { mended: number; missingReplies: number } {
  const { failedRequests } = addUp(subtotals);
  if (failedRequests === 0) return { mended: 0, missingReplies: 0 };

  const all = new SortedReplies(subtotals);
  let mended = 0;
  let repeated = 0;
  for (const { ofModel, own } of byModel(subtotals, all)) {
    const missing = new Set<number>();
    for (const { failures, unnamed } of ofModel) {
      for (const key of failures) {
        // A failure that names no model may have been any model's request.
        if ((unnamed === 'requestErrors' ? all : own).has(key)) mended++;
        else if (missing.has(key)) repeated++;
        else missing.add(key);
      }
    }
  }
  return { mended, missingReplies: failedRequests - mended - repeated };
}

/** Each model's subtotals, and its own replies. An only model's replies are `all`, and need no sorting again. */
function* byModel(
  subtotals: readonly Subtotal[],
  all: SortedReplies,
): Generator<{ ofModel: Subtotal[]; own: SortedReplies }> {
  const models = new Set(subtotals.map(({ model }) => model));
  for (const model of models) {
    const ofModel = subtotals.filter((each) => each.model === model);
    yield { ofModel, own: models.size === 1 ? all : new SortedReplies(ofModel) };
  }
}
