import { skip } from '../support/strings.js';

// What prose wraps around an answer without changing it. A sign, a fraction or a second token is no dressing.

/** Any emoji but those that deny, ask or calculate. */
const EMOJI = /(?![❌❎✖🚫⛔👎❓❔⁉➕➖➗])\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f|\u200d|✓/u.source;
const SPECIAL_TOKEN = /<\|(?:open|close)\|>\w{1,12}<\|sep\|>|<[|｜][^<>\s]{1,32}[|｜]>/.source;
const COLOUR_CODE = /\p{Cc}\[[\d;]{0,16}m/u.source;
const EITHER_SIDE = [/\\[,; ]|[\s*_`"'$]|\\q?quad/.source, SPECIAL_TOKEN, COLOUR_CODE, EMOJI].join('|');
const OPENS = /[“‘«「([{]|\\[([]|\\displaystyle|\\(?:text|math)[a-z]{0,6} ?\{|<(?:b|i|em|strong|code|response)>/;
const CLOSES = /\\[)\]]|[”’»」)\]}.,;:!。！，]|<\/[a-zA-Z_]{1,12}>|<(?:eos|end_of_turn|turn\|)>/;
const FENCE_WITH_LANGUAGE = /```[a-z]{1,12}[ \t]*\n(?=[ \t]{0,8}[^`\s])/;
const BEFORE = `${FENCE_WITH_LANGUAGE.source}|${EITHER_SIDE}|${OPENS.source}`;
// These take many pieces at a time, but not all, as a pattern needs memory for each piece that it has taken.
const OPENING = new RegExp(`(?:${BEFORE}){1,1000}`, 'uy');
/** Matches the dressing that ends at `lastIndex`. It is a lookbehind, as only that reads a text backwards. */
const CLOSING = new RegExp(`(?<=((?:${EITHER_SIDE}|${CLOSES.source}){1,1000}))`, 'uy');

/** The source of a pattern for one piece of dressing, on either side. It needs the flag `u`. */
export const DRESSING = `${BEFORE}|${CLOSES.source}`;
/** What may part a number's thousands, besides a plain space. */
export const SEPARATOR = /,\\!|\{,\}|\\[, ]|[,_'’\u00a0\u2009\u202f]/.source;
const FIRST_GROUP = new RegExp(`^\\d{1,3}(${SEPARATOR}| )`);

/** `**715,959.0**` gives `715959`. O(length). */
export function undress(text: string): string {
  let [start, end] = [0, text.length];
  for (let next = skip(OPENING, text, 0); next > 0; next = skip(OPENING, text, start)) start = next;
  while (end > start) {
    CLOSING.lastIndex = end;
    const closing = CLOSING.exec(text);
    if (!closing) break;
    end -= closing[1].length;
  }
  return plainNumber(text.slice(start, end));
}

/** A whole number loses its separators, and a `.0` or `.00`. A `.000` stays, as German writes a thousand so. */
export function plainNumber(text: string): string {
  if (!/^\d+\D/.test(text)) return text;
  const whole = text.replace(/\.00?$/, '');
  const separator = FIRST_GROUP.exec(whole)?.[1];
  const groups = separator ? whole.split(separator) : [whole];
  return groups.every((group, i) => (i === 0 ? /^\d+$/ : /^\d{3}$/).test(group)) ? groups.join('') : text;
}

export const isToken = (text: string): boolean => !/[\s\u4e00-\u9fff]/.test(text);
