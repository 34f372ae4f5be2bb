import { CASE_FIELDS, ROW_FIELDS } from './raw-row.js';

const DELIMITERS = [',', ';', '\t'];
const LINES_SEARCHED = 100;

export interface Header {
  /** Where its line starts in the text. */
  readonly offset: number;
  readonly delimiter: string;
}

export function columnName(cell: string): string {
  return cell.trim().toLowerCase();
}

/** The first line that names a case's column, and the delimiter under which it names the most. Titles come before it. */
export function findHeader(head: string): Header | undefined {
  let alone: Header | undefined;
  for (const { 0: line, index: offset } of [...head.matchAll(/[^\r\n]+/g)].slice(0, LINES_SEARCHED)) {
    if (/^\s*\{/.test(line)) break;
    const [best] = DELIMITERS.map((delimiter) => ({ delimiter, known: knownColumns(line, delimiter) })).sort(
      (a, b) => b.known.length - a.known.length,
    );
    if (!best.known.some((name) => CASE_FIELDS.includes(name))) continue;
    const header = { offset, delimiter: best.delimiter };
    if (best.known.length > 1) return header;
    alone ??= header; // One known name may be a title's word: a fuller header wins.
  }
  return alone;
}

function knownColumns(line: string, delimiter: string): string[] {
  return line
    .split(delimiter)
    .map((cell) => columnName(cell.replaceAll('"', '')))
    .filter((name) => ROW_FIELDS.has(name));
}
