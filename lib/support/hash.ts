/**
 * A quick hash of 52 bits, so that a million lists of texts are unlikely to share one. It is not for secrets.
 * It takes the texts apart, as joining them would take longer than hashing them.
 */
export function hashOf(...texts: string[]): number {
  let high = 0x811c9dc5 | 0;
  let low = 0x9e3779b9 | 0;
  for (const text of texts) {
    high ^= text.length << 16; // This tells where a text ends, in bits that no character has.
    for (let i = 0; i < text.length; i++) {
      high = Math.imul(high ^ (low >>> 15) ^ text.charCodeAt(i), 0x21f0aaad);
      low = Math.imul(low ^ (high >>> 15), 0x735a2d97);
    }
  }
  return (low >>> 0) * 2 ** 20 + (high >>> 12);
}
