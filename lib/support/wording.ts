const QUOTED_LENGTH = 24;

/** Escapes whatever could break a line, drive a terminal or hide from the eye. */
export function printable(text: string): string {
  return text.replace(/(?! )[\p{C}\p{Z}]/gu, (hidden) => `\\u${hidden.codePointAt(0)?.toString(16).padStart(4, '0')}`);
}

/** A short, escaped piece of something that a user sent. */
export function quote(value: unknown, length = QUOTED_LENGTH): string {
  if (typeof value === 'string') {
    return printable(JSON.stringify(value.length > length ? `${value.slice(0, length)}...` : value));
  }
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** With thousands separators. `toLocaleString` would add its locale data to every start-up. */
export function grouped(count: number): string {
  return count < 1000 ? String(count) : String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

let collator: Intl.Collator | undefined;

/** Puts `n=9` before `n=10`. A collator is slow to make, so it is made at the first comparison. */
export function inNumericOrder(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b);
}
