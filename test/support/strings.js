import fc from 'fast-check';

/** Every string over `symbols` with a length from `min` to `max`. */
export function allStrings(symbols, min, max) {
  let level = [''];
  const strings = [];
  for (let length = 1; length <= max; length++) {
    level = level.flatMap((prefix) => [...symbols].map((symbol) => prefix + symbol));
    if (length >= min) strings.push(level);
  }
  return strings.flat();
}

/** Strings that use at most `kinds` different symbols. */
export function stringOf(symbols, kinds, maxLength) {
  return fc
    .subarray([...symbols], { minLength: 1, maxLength: kinds })
    .chain((some) => fc.string({ unit: fc.constantFrom(...some), minLength: 1, maxLength, size: 'max' }));
}
