const OPENING_MARKS = '*_`"\'“‘«$([';
const CLOSING_MARKS = '*_`"\'”’»$)].,;:!';

interface Span {
  readonly start: number;
  readonly end: number;
}

/** The answer in prose: the last `\boxed{…}` or `<answer>…</answer>`, else the last token. O(length). */
export function extractAnswer(prose: string): string {
  const [last] = [lastBoxed(prose), lastTagged(prose)]
    .filter((span) => span !== undefined)
    .sort((a, b) => b.start - a.start);
  if (!last) return lastToken(prose);
  const marked = prose.slice(last.start, last.end).trim();
  return /^\\(?:text|math)[a-z]*\{([^{}]*)\}$/.exec(marked)?.[1].trim() ?? marked;
}

function lastBoxed(prose: string): Span | undefined {
  let last: Span | undefined;
  let start = 0;
  let depth = 0;
  for (const { 0: mark, index } of prose.matchAll(/\\boxed ?\{|[{}]/g)) {
    if (mark.length > 1) [start, depth] = [index + mark.length, 1];
    else if (depth > 0 && mark === '{') depth++;
    else if (depth > 0 && --depth === 0) last = { start, end: index };
  }
  return last;
}

function lastTagged(prose: string): Span | undefined {
  const end = prose.lastIndexOf('</answer>');
  const open = end < 0 ? -1 : prose.lastIndexOf('<answer>', end);
  return open < 0 ? undefined : { start: open + '<answer>'.length, end };
}

/** Without the quotes, emphasis and full stop that prose puts around it. */
function lastToken(prose: string): string {
  const isBlank = (at: number): boolean => /\s/.test(prose[at]);
  let end = prose.length;
  while (end > 0 && (isBlank(end - 1) || CLOSING_MARKS.includes(prose[end - 1]))) end--;
  let start = end;
  while (start > 0 && !isBlank(start - 1)) start--;
  while (start < end && OPENING_MARKS.includes(prose[start])) start++;
  return prose.slice(start, end);
}
