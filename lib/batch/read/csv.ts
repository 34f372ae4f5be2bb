import { KmovesError } from '../../support/errors.js';
import { MAX_CASE_BYTES, MAX_SKIPPED_RECORDS } from '../../support/limits.js';
import { exceedsBytes } from '../../support/strings.js';
import { grouped } from '../../support/wording.js';
import type { FieldPaths } from '../fields.js';
import { Columns, headerScore, isFilled } from './csv-columns.js';
import { type CsvRecord, CsvRecords, lineEndsIn, parseCsv } from './csv-records.js';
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
  const tables = DELIMITERS.map((delimiter) => ({ delimiter, records: recordsByLine(aboveJson, delimiter) }));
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

/** Each record, under the line where it starts. A wrong delimiter breaks quotes, so faults are left to the splitter. */
function recordsByLine(head: string, delimiter: string): Map<number, string[]> {
  const records = new Map<number, string[]>();
  let line = 1;
  for (const cells of parseCsv(head, delimiter).data) {
    records.set(line, cells);
    line += 1 + lineEndsIn(cells);
  }
  return records;
}

export class CsvSplitter implements Splitter {
  private readonly records: CsvRecords;
  private columns: Columns | undefined;
  private skippedRecords = 0;

  constructor(
    private readonly header: Header,
    private readonly paths: FieldPaths,
  ) {
    this.records = new CsvRecords(header.delimiter);
  }

  push(piece: string): RawRow[] {
    return this.rowsOf(this.records.push(piece));
  }

  end(): RawRow[] {
    return this.rowsOf(this.records.end());
  }

  private rowsOf(records: readonly CsvRecord[]): RawRow[] {
    const rows = records.map((record) => this.rowOf(record)).filter((row) => row !== undefined);
    this.skippedRecords += records.length - rows.length;
    if (this.skippedRecords <= MAX_SKIPPED_RECORDS) return rows;
    throw new KmovesError(
      'too_large',
      `the file has over ${grouped(MAX_SKIPPED_RECORDS)} blank rows or repeated headers`,
    );
  }

  /** Undefined for a title, a blank record or a header. */
  private rowOf({ cells, line, lineEnds }: CsvRecord): RawRow | undefined {
    if (line < this.header.line || !cells.some(isFilled) || this.columns?.isOwnHeader(cells)) return undefined;
    const isHuge = isTooLarge(cells);
    if (!this.columns || (!isHuge && this.columns.isHeader(cells))) {
      this.columns = new Columns(cells, this.paths);
      return undefined;
    }
    const row = isHuge ? this.columns.errorRow(cells, line, rowTooLarge()) : this.columns.rowOf(cells, line);
    // Two stray quotes can make legal CSV, so that gets only a note.
    return lineEnds > 0 && this.columns.holdsRows(cells, this.header.delimiter)
      ? { ...row, notice: 'rowsInCell' }
      : row;
  }
}

/** Joining the cells is slow, and a UTF-16 unit takes at most three bytes, so only a long row is joined. */
function isTooLarge(cells: readonly string[]): boolean {
  const length = cells.reduce((sum, cell) => sum + cell.length + 1, 0);
  return 3 * length > MAX_CASE_BYTES && exceedsBytes(cells.join(), MAX_CASE_BYTES);
}
