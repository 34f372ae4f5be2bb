import { invalid, KmovesError } from '../../support/errors.js';
import { MAX_CASE_BYTES, MAX_OWN_LINE_BYTES, MAX_ROWS } from '../../support/limits.js';
import { grouped, printable, quote } from '../../support/wording.js';
import { parseFieldPaths, TEXT_FIELDS } from '../fields.js';
import type { BatchOptions } from '../options.js';
import { CsvSplitter } from './csv.js';
import { columnFor, findHeader } from './csv-columns.js';
import { JsonLinesSplitter } from './json-lines.js';
import { JsonValuesSplitter } from './json-values.js';
import { countLineEnds, LineCounter } from './lines.js';
import { PREPARED_HEADING, PreparedRowsSplitter } from './prepared-rows.js';
import type { RawRow, Splitter } from './raw-row.js';
import { type TextOptions, textOf } from './text.js';

/** The format is decided on this much text, however the bytes arrive. */
const HEAD_LENGTH = 1 << 16;
const MAX_INDENT = 1000;

export type ReadOptions = TextOptions & Pick<BatchOptions, 'fields'>;

/**
 * The rows of a file in any format, in order: those of each piece of its text, which may be none.
 * @throws {KmovesError} if the file as a whole cannot be read, or is past a limit.
 */
export function readRows(source: AsyncIterable<Uint8Array>, options: ReadOptions = {}): AsyncGenerator<RawRow[]> {
  return withinRowLimit(split(textOf(source, options), options));
}

export async function* withinRowLimit(source: AsyncIterable<RawRow[]>): AsyncGenerator<RawRow[]> {
  let count = 0;
  for await (const rows of source) {
    count += rows.length;
    if (count > MAX_ROWS) throw new KmovesError('too_large', `the file has over ${grouped(MAX_ROWS)} rows; split it`);
    yield rows;
  }
  if (count === 0) throw invalid('the file has no rows');
}

async function* split(pieces: AsyncGenerator<string>, options: ReadOptions): AsyncGenerator<RawRow[]> {
  try {
    const lines = new LineCounter();
    const head = await readHead(pieces, lines, options.isLive);
    if (head.trim() === '') return;
    const { splitter, offset } = detect(head.slice(0, HEAD_LENGTH), lines, options);
    yield await splitter.push(head.slice(offset));
    for await (const piece of pieces) yield await splitter.push(piece);
    yield await splitter.end();
  } finally {
    await pieces.return(undefined);
  }
}

/** At least `HEAD_LENGTH` of text, or all there is, from the first line that is not blank. */
async function readHead(pieces: AsyncIterator<string>, lines: LineCounter, isLive = false): Promise<string> {
  let blanks = '';
  let head = '';
  while (head.length < HEAD_LENGTH && !(isLive && /^\{[ \t]*\S/.test(head))) {
    const { done, value } = await pieces.next();
    if (done) break;
    const first = head === '' ? lines.skipBlanks(value, 0) : 0;
    if (first > 0) blanks = (blanks + value.slice(Math.max(0, first - MAX_INDENT), first)).slice(-MAX_INDENT);
    head += value.slice(first);
  }
  // The blanks that start the line stay: a leading tab is an empty cell.
  return blanks.split(/[\r\n]/).at(-1) + head;
}

function detect(head: string, lines: LineCounter, options: ReadOptions): { splitter: Splitter; offset: number } {
  const paths = parseFieldPaths(options.fields);
  const maxRowBytes = options.liftsByteLimits ? MAX_OWN_LINE_BYTES : MAX_CASE_BYTES;
  if (head.startsWith(PREPARED_HEADING))
    return { splitter: new PreparedRowsSplitter(), offset: PREPARED_HEADING.length };
  const isArray = /^\s*\[\s*([{\]]|$)/.test(head);
  const isIndented = /^\s*\{[ \t]*[\r\n]\s*"/.test(head);
  if (isArray || isIndented) return { splitter: new JsonValuesSplitter(maxRowBytes), offset: 0 };

  const header = findHeader(head, paths);
  if (header) {
    const line = lines.line + countLineEnds(head.slice(0, header.offset));
    return { splitter: new CsvSplitter(header.delimiter, line, paths), offset: header.offset };
  }
  // Even a file whose first row is broken shows its format in the rows that follow.
  if (/^\s*\{|[\r\n]\{ ?"/.test(head)) return { splitter: new JsonLinesSplitter(lines, maxRowBytes), offset: 0 };
  if (/^\s*\[/.test(head)) return { splitter: new JsonValuesSplitter(maxRowBytes), offset: 0 };
  const columns = TEXT_FIELDS.map((field) => columnFor(field, paths)).join(' or ');
  throw invalid(
    `the file is neither JSON nor CSV with a column named ${printable(columns)}; it starts ${quote(head.trim())}`,
  );
}
