// Slow, plain twins of the solvers. They share no code or table with lib/.

/** Bit 0 is segment a, bit 6 is segment g. */
export const LIT = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
const bits = (mask) => mask.toString(2).replaceAll('0', '').length;
export const STICKS = LIT.map(bits);
export const RULES = ['statement', 'conserved', 'segments'];

const tableOf = (cost) => LIT.map((_, d) => LIT.map((_, c) => cost(d, c)));
export const COST = {
  statement: tableOf((d, c) => Math.abs(STICKS[d] - STICKS[c])),
  conserved: tableOf((d, c) => Math.max(0, STICKS[d] - STICKS[c])),
  segments: tableOf((d, c) => bits(LIT[d] & ~LIT[c])),
};

export const sticksIn = (digits) => [...digits].reduce((sum, digit) => sum + STICKS[digit], 0);
export const isLarger = (a, b) => (a.length === b.length ? a > b : a.length > b.length);

/** The definition. Null if `output` cannot be reached. */
export function movesBetween(digits, output, rule) {
  const added = output.length - digits.length;
  if (added < 0 || (rule !== 'statement' && sticksIn(output) !== sticksIn(digits))) return null;
  const changes = [...digits].reduce((sum, digit, i) => sum + COST[rule][digit][output[added + i]], 0);
  return changes + (rule === 'statement' ? sticksIn(output.slice(0, added)) : 0);
}

const prefixes = [''];
/** The largest number of exactly `sticks` sticks, by trying every first digit. */
export function largestOf(sticks) {
  for (let total = prefixes.length; total <= sticks; total++) {
    let best = null;
    for (let digit = 0; digit < 10; digit++) {
      const rest = prefixes[total - STICKS[digit]];
      if (rest != null && (best === null || isLarger(digit + rest, best))) best = digit + rest;
    }
    prefixes.push(best);
  }
  return prefixes[sticks] ?? null;
}

/** Tries every filling of the old places with every amount of new sticks. The answers for k = 0 to `maxK`. */
export function bruteForce(digits, maxK, rule) {
  const best = new Array(maxK + 1).fill('');
  const total = sticksIn(digits);
  for (let filling = 0; filling < 10 ** digits.length; filling++) {
    const old = String(filling).padStart(digits.length, '0');
    const amounts = rule === 'statement' ? best.keys() : [total - sticksIn(old)];
    for (const sticks of amounts) {
      if (largestOf(sticks) === null) continue;
      const output = largestOf(sticks) + old;
      for (let k = movesBetween(digits, output, rule); k <= maxK && isLarger(output, best[k]); k++) best[k] = output;
    }
  }
  return best;
}

/**
 * The contest's O(n·k) table: the fewest moves that free exactly j sticks from each suffix.
 * j starts at −`gain`, so that places may gain sticks.
 */
export function contestTable(digits, k, rule, gain = 8, costs = COST[rule]) {
  const n = digits.length;
  const width = gain + Math.min(k, 5 * n) + 1;
  const least = new Int32Array((n + 1) * width).fill(2 ** 30);
  least[n * width + gain] = 0;
  for (let i = n - 1; i >= 0; i--) {
    const d = digits.charCodeAt(i) - 48;
    for (let c = 0; c < 10; c++) {
      const frees = STICKS[d] - STICKS[c];
      const cost = costs[d][c];
      for (let j = Math.max(0, frees), end = Math.min(width, width + frees); j < end; j++) {
        const moves = least[(i + 1) * width + j - frees] + cost;
        if (moves < least[i * width + j]) least[i * width + j] = moves;
      }
    }
  }

  let owed = width - 1;
  while (least[owed] > k || owed === gain + 1) owed--;
  let answer = largestOf(owed - gain);
  let budget = k;
  for (let i = 0; i < n; i++) {
    const d = digits.charCodeAt(i) - 48;
    for (let c = 9; c >= 0; c--) {
      const left = owed - STICKS[d] + STICKS[c];
      if (left < 0 || left >= width || costs[d][c] + least[(i + 1) * width + left] > budget) continue;
      answer += c;
      owed = left;
      budget -= costs[d][c];
      break;
    }
  }
  return answer;
}
