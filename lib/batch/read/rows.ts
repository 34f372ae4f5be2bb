import type { Bytes } from '../../support/decode.js';
import { fileHasOver, invalid } from '../../support/errors.js';
import { MAX_CASE_BYTES, MAX_OWN_LINE_BYTES, MAX_ROWS } from '../../support/limits.js';
import { printable, quote } from '../../support/wording.js';
import { parseFieldPaths, ROW_FIELDS, TEXT_FIELDS } from '../fields.js';
import type { BatchOptions } from '../options.js';
import { csvSplitter, findHeader, refuseBrokenTitle } from './csv.js';
import { columnFor } from './csv-columns.js';
import { JsonLinesSplitter } from './json-lines.js';
import { JsonValuesSplitter } from './json-values.js';
import { PREPARED_HEADING, preparedRowsSplitter } from './prepared-rows.js';
import type { RawRow, Splitter } from './raw-row.js';
import { type TextOptions, textOf } from './text.js';

/** The format is decided on this much text, however the bytes arrive. */
const HEAD_LENGTH = 1 << 16;
/** pandas' default: one object of columns, each keyed by the rows' numbers. One of them must be a row's field. */
const PANDAS_COLUMNS = new RegExp(
  String.raw`^(?=\s*\{\s*"[^"]*":\s*\{\s*"\d+":)[^]*"(${[...ROW_FIELDS].join('|')})":\s*\{\s*"\d+":`,
);

export type ReadOptions = TextOptions & Pick<BatchOptions, 'fields'>;

/**
 * The rows of a file in any format, in order: those of each piece of its text, which may be none.
 * @throws {KmovesError} if the file as a whole cannot be read, or is past a limit.
 */
export function readRows(source: Bytes, options: ReadOptions = {}): AsyncGenerator<RawRow[]> {
  return withinRowLimit(split(textOf(source, options), options));
}

export async function* withinRowLimit(source: AsyncIterable<RawRow[]>): AsyncGenerator<RawRow[]> {
  let count = 0;
  for await (const rows of source) {
    count += rows.length;
    if (count > MAX_ROWS) throw fileHasOver(MAX_ROWS, 'rows; split it');
    yield rows;
  }
  if (count === 0) throw invalid('the file has no rows');
}

async function* split(pieces: AsyncGenerator<string>, options: ReadOptions): AsyncGenerator<RawRow[]> {
  try {
    let head = '';
    while (head.length < HEAD_LENGTH && !(options.isLive && /^\s*\{[ \t]*\S/.test(head))) {
      const { done, value } = await pieces.next();
      if (done) break;
      head += value;
    }
    const [heading = '', format] = PREPARED_HEADING.exec(head) ?? [];
    const splitter = format ? preparedRowsSplitter(Number(format)) : splitterFor(head.slice(0, HEAD_LENGTH), options);
    yield splitter.push(head.slice(heading.length));
    for await (const piece of pieces) yield splitter.push(piece);
    yield splitter.end();
  } finally {
    await pieces.return(undefined);
  }
}

function splitterFor(head: string, options: ReadOptions): Splitter {
  const paths = parseFieldPaths(options.fields);
  const maxRowBytes = options.liftsByteLimits ? MAX_OWN_LINE_BYTES : MAX_CASE_BYTES;
  if (PANDAS_COLUMNS.test(head) && !head.includes('\n{'))
    throw invalid('the file holds columns, not rows: in pandas, write it with to_json(orient="records", lines=True)');
  const isArray = /^\s*\[\s*([{\]]|$)/.test(head);
  const isIndented = /^\s*\{[ \t]*\n\s*"/.test(head);
  if (isArray || isIndented) return new JsonValuesSplitter(maxRowBytes);

  const header = findHeader(head, paths);
  if (header) return csvSplitter(header, paths);
  // Even a file whose first row is broken shows its format in the rows that follow.
  if (/^\s*(\{|$)|\n\{ ?"/.test(head)) return new JsonLinesSplitter(maxRowBytes);
  if (/^\s*\[/.test(head)) return new JsonValuesSplitter(maxRowBytes);
  refuseBrokenTitle(head, paths);
  const columns = TEXT_FIELDS.map((field) => columnFor(field, paths)).join(' or ');
  throw invalid(
    `the file is neither JSON nor CSV with a column named ${printable(columns)}; it starts ${quote(head.trim())}`,
  );
}
