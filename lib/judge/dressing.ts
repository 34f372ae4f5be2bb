import { skip } from '../support/strings.js';

// What prose wraps around an answer without changing it. A sign, a fraction or a second token is no dressing.

/** Any emoji but those that deny, ask or calculate. */
const EMOJI = /(?![❌❎✖🚫⛔👎❓❔⁉➕➖➗])\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f|\u200d|✓/u.source;
const SPECIAL_TOKEN = /<\|(?:open|close)\|>\w{1,12}<\|sep\|>|<[|｜][^<>\s]{1,32}[|｜]>/.source;
const COLOUR_CODE = /\p{Cc}\[[\d;]{0,16}m/u.source;
const EITHER_SIDE = [/\\[,; ]|[\s*_`"'$]|\\q?quad/.source, SPECIAL_TOKEN, COLOUR_CODE, EMOJI].join('|');
const OPENS = /[“‘«「([{]|\\[([]|\\displaystyle|\\(?:text|math)[a-z]{0,6} ?\{|<(?:b|i|em|strong|code|response)>/;
const CLOSES = /\\[)\]]|[”’»」)\]}.,;:!。！，]|<\/[a-zA-Z_]{1,12}>|<(?:eos|end_of_turn|turn\|)>/;
const FENCE_WITH_LANGUAGE = /```[a-z]{1,12}[ \t]*\r?\n(?=[ \t]{0,8}[^`\s])/;
const OPENING = new RegExp(`${FENCE_WITH_LANGUAGE.source}|${EITHER_SIDE}|${OPENS.source}`, 'uy');
/** Matches the dressing that ends at `lastIndex`. It is a lookbehind, as only that reads a text backwards. */
const CLOSING = new RegExp(`(?<=(${EITHER_SIDE}|${CLOSES.source}))`, 'uy');
/** A number's first digits, and the separator of its thousands. */
const GROUPED = /^\d{1,3}(,\\!|\{,\}|\\[, ]|[,_'’ \u00a0\u2009\u202f])/;

/** Where `text` ends, without the dressing at its end. */
export function endWithoutDressing(text: string): number {
  let end = text.length;
  for (;;) {
    CLOSING.lastIndex = end;
    const closing = CLOSING.exec(text);
    if (!closing) return end;
    end -= closing[1].length;
  }
}

/** `**715,959.0**` gives `715959`. O(length). */
export function undress(text: string): string {
  let start = 0;
  for (let next = skip(OPENING, text, 0); next > 0; next = skip(OPENING, text, start)) start = next;
  const bare = text.slice(start, endWithoutDressing(text));
  // `.0` and `.00` come off. `.000` stays, as German writes a thousand so.
  const whole = bare.replace(/\.00?$/, '');
  const separator = GROUPED.exec(whole)?.[1];
  const groups = separator ? whole.split(separator) : [whole];
  return groups.every((group, i) => (i === 0 ? /^\d+$/ : /^\d{3}$/).test(group)) ? groups.join('') : bare;
}

export const isToken = (text: string): boolean => !/[\s\u4e00-\u9fff]/.test(text);
