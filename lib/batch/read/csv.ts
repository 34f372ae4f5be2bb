import { CsvError, Parser } from 'csv-parse';
import { type Failure, invalid, KmovesError } from '../../support/errors.js';
import { MAX_CASE_BYTES, MAX_SKIPPED_RECORDS } from '../../support/limits.js';
import { grouped } from '../../support/wording.js';
import type { FieldPaths } from '../fields.js';
import { Columns } from './csv-columns.js';
import { countLineEnds } from './lines.js';
import { isTooLarge, type RawRow, type Splitter, tooLargeRow } from './raw-row.js';

/** A longer record is most likely the rest of the file, swallowed by a quote that is never closed. */
const MAX_RECORD_BYTES = 4 * MAX_CASE_BYTES;
/** Spreadsheets have 16,384 columns; more only costs memory and time. */
const MAX_COLUMNS = 16_384;
/** The lines of one record that are searched for swallowed rows. */
const LINES_COMPARED = 1000;
/** A longer line is left to the parser, which bounds a record's size. */
const LONGEST_SPLIT_TEXT = 1 << 18;

/** Hands over each record as it is parsed. The `on_record` option would do so at twice the cost. */
class RecordParser extends Parser {
  constructor(
    delimiter: string,
    private readonly onRecord: (record: string[]) => void,
  ) {
    super({
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      ignore_last_delimiters: MAX_COLUMNS,
      max_record_size: MAX_RECORD_BYTES,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      ltrim: true,
    });
    this.on('error', () => {}); // The callbacks of `write` and `end` receive it.
  }

  override push(record: string[] | null): boolean {
    if (record === null) return super.push(null);
    this.onRecord(record);
    return true;
  }
}

/** CSV whose text starts at its header, on line `firstLine`. */
export class CsvSplitter implements Splitter {
  private readonly parser: Parser;
  private columns: Columns | undefined;
  private headerText = '';
  private rows: RawRow[] = [];
  private linesRead = 0;
  private skippedRecords = 0;
  /** The text from before the start of the record that is being parsed. */
  private recentText = '';
  /** The unfinished last line; undefined once the parser has taken over. */
  private unquotedRest: string | undefined = '';
  private failure: unknown;

  constructor(
    private readonly delimiter: string,
    private readonly firstLine: number,
    private readonly paths: FieldPaths,
  ) {
    this.parser = new RecordParser(delimiter, (record) => {
      try {
        if (this.failure === undefined) this.take(record);
      } catch (error) {
        this.failure = error;
      }
    });
  }

  /** Until a file shows a quote, its records are its lines, and splitting them is much quicker than parsing. */
  async push(piece: string): Promise<RawRow[]> {
    const text = (this.unquotedRest ?? '') + piece;
    if (this.unquotedRest === undefined || text.length > LONGEST_SPLIT_TEXT || text.includes('"'))
      return this.parse(text);
    const lines = text.split(text.includes('\r') ? /\r\n|\n|\r(?!$)/ : '\n');
    this.unquotedRest = lines.pop();
    for (const line of lines) this.take(line.split(this.delimiter), line);
    return this.takeRows();
  }

  async end(): Promise<RawRow[]> {
    const rows = await this.parse(this.unquotedRest ?? '');
    return rows.concat(await this.rowsAfter((done) => this.parser.end(done)));
  }

  private async parse(text: string): Promise<RawRow[]> {
    this.unquotedRest = undefined;
    this.recentText += text;
    const rows = await this.rowsAfter((done) => this.parser.write(text, done));
    if (rows.length > 0 || this.recentText.length > 2 * MAX_RECORD_BYTES) this.recentText = text;
    return rows;
  }

  private get line(): number {
    return this.firstLine + this.linesRead + this.parser.info.empty_lines;
  }

  private async rowsAfter(feed: (done: (error?: Error | null) => void) => void): Promise<RawRow[]> {
    const error = await new Promise<Error | null | undefined>(feed);
    if (this.failure !== undefined) throw this.failure;
    if (error instanceof CsvError) {
      const cause = error.code === 'CSV_MAX_RECORD_SIZE' ? 'is far too long, or opens' : 'opens';
      throw invalid(`the CSV row on line ${this.line} ${cause} a quote that is never closed`);
    }
    if (error) throw error;
    return this.takeRows();
  }

  private takeRows(): RawRow[] {
    if (this.skippedRecords + this.parser.info.empty_lines > MAX_SKIPPED_RECORDS) {
      throw new KmovesError(
        'too_large',
        `the file has over ${grouped(MAX_SKIPPED_RECORDS)} blank rows or repeated headers`,
      );
    }
    const { rows } = this;
    this.rows = [];
    return rows;
  }

  private take(record: string[], text = record.join(this.delimiter)): void {
    const { line, columns } = this;
    const lineEnds = countLineEnds(text);
    this.linesRead += 1 + lineEnds;

    if (record.every((cell) => cell.trim() === '')) {
      this.skippedRecords++;
    } else if (!columns || text === this.headerText || (!isTooLarge(text) && columns.isHeader(record))) {
      this.skippedRecords++;
      if (text !== this.headerText) this.columns = new Columns(record, this.paths);
      this.headerText = text;
    } else {
      const holdsRows = lineEnds > 0 && this.holdsRows(columns, record, text, line);
      const row = this.rowOf(columns, record, text, line);
      this.rows.push(holdsRows ? { ...row, notice: 'rowsInCell' } : row);
    }
  }

  private rowOf(columns: Columns, record: string[], text: string, line: number): RawRow {
    if (isTooLarge(text)) return columns.failedRow(record, line, tooLargeRow(line).error as Failure);
    if (text.includes('\\"') && this.hasBrokenQuotes(record, /^"[^"]*\\"/)) {
      throw invalid(
        `the CSV row on line ${line} escapes a quote as \\", where CSV doubles it; in Spark, write it with the option escape='"'`,
      );
    }
    return columns.rowOf(record, line);
  }

  /**
   * Whether stray quotes may have swallowed rows into one cell.
   * @throws {KmovesError} if the quoting is broken too, or the rows are too many to leave to a note.
   */
  private holdsRows(columns: Columns, record: string[], text: string, line: number): boolean {
    const lines = text.split(/\r\n?|\n/, LINES_COMPARED).map((each) => each.split(this.delimiter, MAX_COLUMNS));
    if (!columns.looksLikeRows(lines)) return false;
    if (!isTooLarge(text) && !this.hasBrokenQuotes(record, /^"/)) return true;
    throw invalid(
      `the CSV row on line ${line} opens a quote that swallows the rows after it; put that cell in quotes, and double the quotes inside it`,
    );
  }

  /**
   * The parser leaves the opening quote in a cell whose quoting is broken.
   * A sound cell may start with a quote too, and is told apart by finding its quoted form in the file's text.
   */
  private hasBrokenQuotes(record: readonly string[], start: RegExp): boolean {
    const suspect = record.find((cell) => start.test(cell));
    return suspect !== undefined && !this.recentText.includes(`"${suspect.replaceAll('"', '""')}"`);
  }
}
