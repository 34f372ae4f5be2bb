/** How each family of models opens its reasoning, and the ways in which it closes it. */
const DELIMITERS = [
  ['<think>', '</think>', '</thinking>'],
  ['<thinking>', '</thinking>', '</think>'],
  ...['thought', 'reasoning', 'seed:think', 'mm:think', 'think:opensource'].map((tag) => [`<${tag}>`, `</${tag}>`]),
  ...['longcat_think', 'ifm|think', 'ifm|think_fast', 'ifm|think_faster'].map((tag) => [`<${tag}>`, `</${tag}>`]),
  ['[think]', '[/think]'],
  ['◁think▷', '◁/think▷'],
  ['<|begin_of_thought|>', '<|end_of_thought|>'],
  ['<|start_thinking|>', '<|end_thinking|>'],
  ['<|think:start|>', '<|think:end|>'],
  ['<|plamo:begin_think:plamo|>', '<|plamo:end_think:plamo|>'],
  ['<|open|>think<|sep|>', '<|close|>think<|sep|>', '<|open|>response<|sep|>'],
  ['<|inner_prefix|>', '<|inner_suffix|>'],
  ['<|content_thinking|>', '<|end_message|>'],
  ['to=self<|message|>', '<|eom|>', 'to=user<|message|>'],
  ['<|channel>thought', '<channel|>'],
  // `assistantfinal` is what is left of the closing when a server drops the special tokens.
  ['<|channel|>analysis', '<|channel|>final', 'assistantfinal'],
];

const anyOf = (texts: readonly string[]): RegExp =>
  new RegExp(texts.map((text) => text.replace(/\W/g, '\\$&')).join('|'), 'gi');

/** Granite opens its reasoning with words that any reply may use, so only its closings are sought. */
const SOUGHT = [...DELIMITERS.flat(), 'Here is my response:', "Here's my response:"]
  // The end of a message ends the answer too, so it closes reasoning only after its opening.
  .filter((delimiter) => delimiter !== '<|end_message|>' && delimiter !== '<|eom|>');
const ANY_DELIMITER = anyOf(SOUGHT);
const CLOSING_OF = new Map(DELIMITERS.map(([opening, ...closings]) => [opening, anyOf(closings)]));
/** Each delimiter's bracket, or its whole text. Finding these is much quicker than searching for the pattern. */
const HINTS = [...new Set(SOUGHT.map((delimiter) => /[<[◁]/.exec(delimiter)?.[0] ?? delimiter))];

/** Undefined if the reasoning never ends. O(length). */
export function withoutReasoning(prose: string): string | undefined {
  let reply = '';
  let resumeAt = 0;
  const hints = HINTS.map((hint) => prose.indexOf(hint)).filter((at) => at >= 0);
  ANY_DELIMITER.lastIndex = Math.min(prose.length, ...hints) - 'to=self'.length; // That comes before its bracket.
  for (let match = ANY_DELIMITER.exec(prose); match; match = ANY_DELIMITER.exec(prose)) {
    const closing = CLOSING_OF.get(match[0].toLowerCase());
    if (closing) {
      reply += `${prose.slice(resumeAt, match.index)}\n`;
      closing.lastIndex = ANY_DELIMITER.lastIndex;
      if (!closing.test(prose)) return undefined;
      ANY_DELIMITER.lastIndex = closing.lastIndex;
    } else {
      reply = ''; // A lone closing ends reasoning that a chat template opened in the prompt.
    }
    resumeAt = ANY_DELIMITER.lastIndex;
  }
  return reply + prose.slice(resumeAt);
}
