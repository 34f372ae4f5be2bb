import { attempt, invalid, KmovesError } from './errors.js';
import { MAX_JSON_DEPTH } from './limits.js';
import { printable } from './wording.js';

/** Shorter text cannot nest deeply enough to cost noticeable memory. */
const HARMLESS_LENGTH = 1 << 16;

export function looksLikeJson(text: string): boolean {
  return /^\s*[{[]/.test(text);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** `parseJson`, which also takes the `NaN` and `Infinity` that Python writes, as null. */
export function parsePythonJson(text: string): unknown {
  const parsed = attempt(() => parseJson(text));
  if (!(parsed instanceof KmovesError)) return parsed;
  if (!/NaN|Infinity/.test(text)) throw parsed;
  let inString = false;
  return parseJson(
    text.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
      if (token === '"') inString = !inString;
      return inString || token === '"' || token.startsWith('\\') ? token : 'null';
    }),
  );
}

export function parseJson(text: string): unknown {
  if (text.length > HARMLESS_LENGTH) refuseDeepNesting(text);
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    // V8 quotes about ten characters around the fault.
    throw invalid(`broken JSON: ${printable((error as Error).message.slice(0, 120))}`);
  }
}

function refuseDeepNesting(text: string): void {
  const marks = /["\\[\]{}]/g;
  let depth = 0;
  let inString = false;
  while (marks.test(text)) {
    const mark = text[marks.lastIndex - 1];
    if (mark === '\\') marks.lastIndex++;
    else if (mark === '"') inString = !inString;
    else if (!inString) depth += mark === '[' || mark === '{' ? 1 : -1;
    if (depth > MAX_JSON_DEPTH) throw invalid(`the JSON is nested more than ${MAX_JSON_DEPTH} levels deep`);
  }
}
