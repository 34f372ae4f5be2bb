import type { Case } from '../../cases/case.js';
import { hashOf } from '../../support/hash.js';

// What became of each row that has an id, in one number a row. Its key is a hash of its id and any case.
// Plain numbers are quick to sort, to store and to send to a thread. Stored tallies hold them, so another hash needs
// another format.

export interface Ledger {
  /** For each scored row, twice its key, plus 1 if it is right. */
  readonly replies: number[];
  /** For each failed request, its key. */
  readonly failures: number[];
}

export type Outcome = 'right' | 'wrong' | 'failedRequest';

export function ledgerKey(id: string | number, parsed: Case | undefined): number {
  if (!parsed) return hashOf(String(id));
  const { problem, rule, k, text } = parsed;
  return hashOf(String(id), problem.taskCode(rule), String(k), text);
}

export function enter({ replies, failures }: Ledger, key: number, outcome: Outcome): void {
  if (outcome === 'failedRequest') failures.push(key);
  else replies.push(2 * key + Number(outcome === 'right'));
}

export function mergeLedger({ replies, failures }: Ledger, other: Ledger): void {
  for (const entry of other.replies) replies.push(entry);
  for (const key of other.failures) failures.push(key);
}

const keyIn = (entry: number): number => Math.floor(entry / 2);

/** The replies of some ledgers, in the order of their keys. */
export class SortedReplies {
  private readonly entries: Float64Array;

  constructor(ledgers: readonly Ledger[]) {
    this.entries = new Float64Array(ledgers.reduce((length, { replies }) => length + replies.length, 0));
    let filled = 0;
    for (const { replies } of ledgers) {
      this.entries.set(replies, filled);
      filled += replies.length;
    }
    this.entries.sort();
  }

  get length(): number {
    return this.entries.length;
  }

  hasRepeats(): boolean {
    return this.entries.some((entry, i, entries) => keyIn(entry) === keyIn(entries[i - 1]));
  }

  has(key: number): boolean {
    return keyIn(this.entries[this.placeOf(key)]) === key;
  }

  /** Where the key's replies start, or would. */
  placeOf(key: number): number {
    let low = 0;
    let high = this.entries.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.entries[middle] < 2 * key) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  forEachKey(visit: (key: number, right: number, replies: number) => void): void {
    const { entries } = this;
    for (let start = 0, end = 0; start < entries.length; start = end) {
      const key = keyIn(entries[start]);
      let right = 0;
      for (; keyIn(entries[end]) === key; end++) right += entries[end] - 2 * key;
      visit(key, right, end - start);
    }
  }
}
