import { type Attributed, isMixed } from './attribution.js';
import { SortedReplies } from './ledger.js';
import { eachRowATask, type Scoring, scoredRows } from './score.js';
import { Shares } from './shares.js';
import { Spread } from './spread.js';
import { addUp } from './tally.js';

// Rows that share an id, a case and a group are one task: they have one key in the ledgers of one owner.
// The other rows are stray: those with no id, which are in no ledger, and those of the stray subtotals.

type Subtotals = readonly Attributed[];

export function scoreTasks(subtotals: Subtotals): Scoring {
  const counts = addUp(subtotals);
  const ofTasks = subtotals.filter(({ isStray }) => !isStray);
  const all = new SortedReplies(ofTasks);
  const strays = new SortedReplies(subtotals.filter(({ isStray }) => isStray));
  if (!all.hasRepeats() && !strays.hasRepeats()) return eachRowATask(counts);

  const shares = new Shares();
  const spread = new Spread(scoredRows(counts));
  let rightLeft = counts.verdicts.accepted;
  for (const { own } of byOwner(ofTasks, all)) {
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
export function countFailures(subtotals: Subtotals): { mended: number; missingReplies: number } {
  const { failedRequests } = addUp(subtotals);
  if (failedRequests === 0) return { mended: 0, missingReplies: 0 };

  const all = new SortedReplies(subtotals);
  const isOneModel = !isMixed(subtotals);
  let mended = 0;
  let repeated = 0;
  for (const { owned, own } of byOwner(subtotals, all)) {
    const missing = new Set<number>();
    for (const { failures, model } of owned) {
      for (const key of failures) {
        // In one model's file, any reply mends a failure that names no model, whichever group it counts under.
        if ((isOneModel && model === undefined ? all : own).has(key)) mended++;
        else if (missing.has(key)) repeated++;
        else missing.add(key);
      }
    }
  }
  return { mended, missingReplies: failedRequests - mended - repeated };
}

/** Each owner's subtotals, and its own replies. An only owner's replies are `all`, and need no sorting again. */
function* byOwner(subtotals: Subtotals, all: SortedReplies): Generator<{ owned: Subtotals; own: SortedReplies }> {
  const owners = new Set(subtotals.map(({ owner }) => owner));
  for (const owner of owners) {
    const owned = subtotals.filter((each) => each.owner === owner);
    yield { owned, own: owners.size === 1 ? all : new SortedReplies(owned) };
  }
}
