// Slow, plain twins of the solver. They share no code with lib/.

export function movesBetween(s, t) {
  if ([...s].sort().join('') !== [...t].sort().join('')) return null;
  return [...s].filter((letter, i) => letter !== t[i]).length;
}

function* arrangements(letters) {
  if (letters === '') yield '';
  for (const first of [...new Set(letters)].sort()) {
    for (const rest of arrangements(letters.replace(first, ''))) yield first + rest;
  }
}

/** Tries every arrangement, smallest first. */
export function bruteForce(s, k) {
  for (const t of arrangements(s)) if (movesBetween(s, t) <= k) return t;
}

/** The contest's O(26² n) method. */
export function contestMethod(s, k) {
  const unused = new Int32Array(26);
  for (let i = 0; i < s.length; i++) unused[s.charCodeAt(i) - 97]++;
  const rest = unused.slice();
  const answer = Buffer.alloc(s.length);
  let mismatches = 0;
  for (let i = 0; i < s.length; i++) {
    const here = s.charCodeAt(i) - 97;
    rest[here]--;
    for (let c = 0; c < 26; c++) {
      if (unused[c] === 0) continue;
      unused[c]--;
      let least = mismatches + (c === here ? 0 : 1);
      for (let other = 0; other < 26; other++) least += Math.max(0, unused[other] - rest[other]);
      if (least <= k) {
        if (c !== here) mismatches++;
        answer[i] = c + 97;
        break;
      }
      unused[c]++;
    }
  }
  return answer.toString('latin1');
}
