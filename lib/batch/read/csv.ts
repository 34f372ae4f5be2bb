import { fileHasOver } from '../../support/errors.js';
import { MAX_CASE_BYTES, MAX_SKIPPED_RECORDS } from '../../support/limits.js';
import { exceedsBytes } from '../../support/strings.js';
import type { FieldPaths } from '../fields.js';
import { Columns, headerScore, isFilled } from './csv-columns.js';
import { type CsvRecord, CsvRecords, parseCsv, withLines, withoutPadding } from './csv-records.js';
import { type RawRow, rowTooLarge, type Splitter } from './raw-row.js';

const DELIMITERS = [',', ';', '\t'];
/** The lines that are searched for the header. */
const LINES_SEARCHED = 1000;

interface Header {
  readonly line: number;
  readonly delimiter: string;
}

/** The record above the first row that names the most fields, under any delimiter. */
export function findHeader(head: string, paths: FieldPaths): Header | undefined {
  const [aboveJson] = head.split(/^[ \t]*\{/m, 1);
  if (aboveJson === '') return undefined;
  // A wrong delimiter breaks quotes, so their faults are left to the splitter.
  const tables = DELIMITERS.map((delimiter) => {
    const records = withLines(parseCsv(withoutPadding(aboveJson, delimiter), delimiter).data, 1);
    return { delimiter, records: new Map(records.map(({ line, cells }) => [line, cells])) };
  });
  let best = { ...tables[0], line: 0, score: 0 };
  for (let line = 1; line <= LINES_SEARCHED; line++) {
    // A title may name fields too. So the search goes on, until a record has several cells or several lines.
    const next = best.records.get(line);
    if (best.score > 1 && (!next || next.filter(isFilled).length > 1)) break;
    for (const table of tables) {
      const score = headerScore(table.records.get(line) ?? [], paths);
      if (score > best.score) best = { ...table, line, score };
    }
  }
  return best.score > 0 ? best : undefined;
}

/** A broken quote in a title swallows the header below it. If that is why none was found, the error names its line. */
export function refuseBrokenTitle(head: string, paths: FieldPaths): void {
  const hidden = findHeader(head.replaceAll('"', ''), paths);
  if (!hidden) return;
  const title = new CsvRecords(hidden.delimiter);
  title.push(head.split('\n', hidden.line - 1).join('\n'));
  title.end();
}

export function csvSplitter(header: Header, paths: FieldPaths): Splitter {
  const records = new CsvRecords(header.delimiter);
  let columns: Columns | undefined;
  let skipped = 0;

  /** Undefined for a title, a blank record or a header. */
  function rowOf({ cells, line, lineEnds }: CsvRecord): RawRow | undefined {
    if (line < header.line || !cells.some(isFilled) || columns?.isOwnHeader(cells)) return undefined;
    const isHuge = isTooLarge(cells);
    if (!columns || (!isHuge && columns.isHeader(cells))) {
      columns = new Columns(cells, paths);
      return undefined;
    }
    const row = isHuge ? columns.errorRow(cells, line, rowTooLarge()) : columns.rowOf(cells, line);
    // Two stray quotes can make legal CSV, so that gets only a note.
    return lineEnds > 0 && columns.holdsRows(cells, header.delimiter) ? { ...row, notice: 'rowsInCell' } : row;
  }

  function rowsOf(complete: readonly CsvRecord[]): RawRow[] {
    const rows = complete.map(rowOf).filter((row) => row !== undefined);
    skipped += complete.length - rows.length;
    if (skipped <= MAX_SKIPPED_RECORDS) return rows;
    throw fileHasOver(MAX_SKIPPED_RECORDS, 'blank rows or repeated headers');
  }

  return { push: (piece) => rowsOf(records.push(piece)), end: () => rowsOf(records.end()) };
}

/** Joining the cells is slow, and a UTF-16 unit takes at most three bytes, so only a long row is joined. */
function isTooLarge(cells: readonly string[]): boolean {
  const length = cells.reduce((sum, cell) => sum + cell.length + 1, 0);
  return 3 * length > MAX_CASE_BYTES && exceedsBytes(cells.join(), MAX_CASE_BYTES);
}
