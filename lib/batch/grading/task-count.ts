import { SortedReplies } from './ledger.js';
import { eachRowATask, type Scoring, scoredRows } from './score.js';
import { Shares } from './shares.js';
import { Spread } from './spread.js';
import { addUp, type Subtotal } from './tally.js';
import type { Attributed } from './unnamed-errors.js';

// Rows that share an id, a case and a group are one task: they have one key in the ledgers of one model.
// A row with no id or no case is in no ledger. It is stray, like an error whose model cannot be told.

export function scoreTasks(subtotals: readonly Attributed[]): Scoring {
  const counts = addUp(subtotals);
  const ofTasks = subtotals.filter(({ isStray }) => !isStray);
  const all = new SortedReplies(ofTasks);
  if (!all.hasRepeats()) return eachRowATask(counts);

  const shares = new Shares();
  const spread = new Spread(all.length);
  let rightRows = 0;
  for (const { own } of byModel(ofTasks, all)) {
    own.forEachKey((key, right, replies) => {
      shares.add(right, replies);
      spread.add(all.placeOf(key), right, replies);
      rightRows += right;
    });
  }

  shares.addStrays(counts.verdicts.accepted - rightRows, scoredRows(counts) - all.length);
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
        if ((unnamed ? all : own).has(key)) mended++;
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
