import { CsvError, type Parser, parse } from 'csv-parse';
import { invalid, KmovesError } from '../../support/errors.js';
import { MAX_CASE_BYTES } from '../../support/limits.js';
import { grouped } from '../../support/wording.js';
import { Columns } from './csv-columns.js';
import { countLineEnds } from './lines.js';
import { isTooLarge, type RawRow, type Splitter, tooLargeRow } from './raw-row.js';

/** Past this, a record is more likely the rest of the file behind an open quote than a row. */
const MAX_RECORD_BYTES = 4 * MAX_CASE_BYTES;
/** Spreadsheets have 16,384 columns and about a million rows; more only costs memory and time. */
const MAX_COLUMNS = 16_384;
const MAX_BLANK_ROWS = 2_000_000;

/** CSV whose text starts at its header, on line `firstLine`. */
export class CsvSplitter implements Splitter {
  private readonly parser: Parser;
  private columns: Columns | undefined;
  private rows: RawRow[] = [];
  private linesRead = 0;
  private blankRecords = 0;

  constructor(
    private readonly delimiter: string,
    private readonly firstLine: number,
  ) {
    this.parser = parse({
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      ignore_last_delimiters: MAX_COLUMNS,
      max_record_size: MAX_RECORD_BYTES,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      ltrim: true,
      on_record: (record: string[]) => void this.take(record),
    });
    this.parser.on('error', () => {}); // The callbacks below receive it.
  }

  push(piece: string): Promise<RawRow[]> {
    return this.rowsAfter((done) => this.parser.write(piece, done));
  }

  end(): Promise<RawRow[]> {
    return this.rowsAfter((done) => this.parser.end(done));
  }

  private get line(): number {
    return this.firstLine + this.linesRead + this.parser.info.empty_lines;
  }

  private async rowsAfter(feed: (done: (error?: Error | null) => void) => void): Promise<RawRow[]> {
    const error = await new Promise<Error | null | undefined>(feed);
    if (error instanceof CsvError) {
      const cause = error.code === 'CSV_MAX_RECORD_SIZE' ? 'is far too long, or opens' : 'opens';
      throw invalid(`the CSV row on line ${this.line} ${cause} a quote that is never closed`);
    }
    if (error) throw error;
    if (this.blankRecords + this.parser.info.empty_lines > MAX_BLANK_ROWS) {
      throw new KmovesError('too_large', `the file has over ${grouped(MAX_BLANK_ROWS)} blank rows`);
    }
    const { rows } = this;
    this.rows = [];
    return rows;
  }

  private take(record: string[]): void {
    const { line } = this;
    const text = record.join(this.delimiter);
    this.linesRead += 1 + countLineEnds(text);

    if (record.every((cell) => cell.trim() === '')) this.blankRecords++;
    else if (!this.columns) this.columns = new Columns(record);
    else if (isTooLarge(text)) this.rows.push(tooLargeRow(line));
    else if (!this.columns.isHeader(record)) this.rows.push(this.columns.rowOf(record, line));
  }
}
