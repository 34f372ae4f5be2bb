import { CsvError, type Options, Parser } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { invalid, KmovesError } from '../../support/errors.js';
import { MAX_CASE_BYTES, MAX_SKIPPED_RECORDS } from '../../support/limits.js';
import { grouped } from '../../support/wording.js';
import type { FieldPaths } from '../fields.js';
import { Columns, headerScore, isFilled } from './csv-columns.js';
import { isTooLarge, type RawRow, rowTooLarge, type Splitter } from './raw-row.js';

const DELIMITERS = [',', ';', '\t'];
/** A longer record is most likely the rest of the file, swallowed by a quote that is never closed. */
const MAX_RECORD_BYTES = 4 * MAX_CASE_BYTES;
/** Spreadsheets have 16,384 columns; more only costs memory and time. */
const MAX_COLUMNS = 16_384;
/** The lines that are searched for the header, or in one record for swallowed rows. */
const LINES_SEARCHED = 1000;
/** The parser holds back fewer characters than this, until it has seen what follows them. */
const LOOKAHEAD = 8;

const SYNTAX: Options = {
  record_delimiter: '\n',
  ignore_last_delimiters: MAX_COLUMNS,
  max_record_size: MAX_RECORD_BYTES,
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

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

/** Each record, under the line where it starts. */
function recordsByLine(head: string, delimiter: string): Map<number, string[]> {
  const records = new Map<number, string[]>();
  let start = 1;
  const on_record = (cells: string[], { lines }: { lines: number }): undefined => {
    records.set(start, cells);
    start = lines + 1;
  };
  // The head may end inside quotes, which is an error to skip.
  parse(head, { ...SYNTAX, delimiter, on_record, to_line: LINES_SEARCHED, skip_records_with_error: true });
  return records;
}

/** Collects the records with their lines. The options `on_record` and `info` would do so at twice the cost. */
class RecordParser extends Parser {
  readonly records: { cells: string[]; line: number }[] = [];
  private linesRead = 0;

  constructor({ delimiter, line }: Header) {
    super({ ...SYNTAX, delimiter, from_line: line, skip_empty_lines: true });
    this.on('error', () => {}); // The callbacks of `write` and `end` receive it.
  }

  /** Where the record that is being parsed starts. */
  get line(): number {
    return 1 + this.linesRead + this.info.empty_lines;
  }

  override push(cells: string[] | null): boolean {
    if (cells === null) return super.push(null);
    this.records.push({ cells, line: this.line });
    this.linesRead = this.info.lines - this.info.empty_lines;
    // The parser builds a costly error for each record whose width is not that of its first, so all pass as the first.
    Object.assign(this.info, { records: 0 });
    return true;
  }
}

export class CsvSplitter implements Splitter {
  private readonly parser: RecordParser;
  private columns: Columns | undefined;
  private headerText = '';
  private skippedRecords = 0;
  /** The text from before the start of the record that is being parsed. */
  private recentText = '';

  constructor(
    private readonly header: Header,
    private readonly paths: FieldPaths,
  ) {
    this.parser = new RecordParser(header);
  }

  async push(piece: string): Promise<RawRow[]> {
    this.recentText += piece;
    const rows = this.takeRows(await new Promise((done) => this.parser.write(piece, done)));
    if (rows.length > 0 || this.recentText.length > 2 * MAX_RECORD_BYTES)
      this.recentText = this.recentText.slice(-piece.length - LOOKAHEAD);
    return rows;
  }

  async end(): Promise<RawRow[]> {
    return this.takeRows(await new Promise((done) => this.parser.end(done)));
  }

  private takeRows(error: unknown): RawRow[] {
    const rows: RawRow[] = [];
    for (const { cells, line } of this.parser.records.splice(0)) {
      const row = this.rowOf(cells, line);
      if (row) rows.push(row);
      else this.skippedRecords++;
    }
    if (error instanceof CsvError) {
      const cause = error.code === 'CSV_MAX_RECORD_SIZE' ? 'is far too long, or opens' : 'opens';
      throw invalid(`the CSV row on line ${this.parser.line} ${cause} a quote that is never closed`);
    }
    if (error) throw error;
    if (this.skippedRecords + this.parser.info.empty_lines <= MAX_SKIPPED_RECORDS) return rows;
    throw new KmovesError(
      'too_large',
      `the file has over ${grouped(MAX_SKIPPED_RECORDS)} blank rows or repeated headers`,
    );
  }

  /** Undefined for a blank record or a header. */
  private rowOf(cells: string[], line: number): RawRow | undefined {
    const text = cells.join(this.header.delimiter);
    if (!cells.some(isFilled) || text === this.headerText) return undefined;
    const isHuge = isTooLarge(text);
    if (!this.columns || (!isHuge && this.columns.isHeader(cells))) {
      this.columns = new Columns(cells, this.paths);
      this.headerText = text;
      return undefined;
    }
    const holdsRows = text.includes('\n') && this.columns.looksLikeRows(this.linesOf(text));
    // Two stray quotes can make legal CSV. That gets only a note, unless the cell is huge.
    if (holdsRows && (isHuge || this.hasBrokenQuotes(cells, /^"/))) {
      throw invalid(
        `the CSV row on line ${line} opens a quote that swallows the rows after it; put that cell in quotes, and double the quotes inside it`,
      );
    }
    if (isHuge) return this.columns.errorRow(cells, line, rowTooLarge());
    if (text.includes('\\"') && this.hasBrokenQuotes(cells, /^"[^"]*\\"/)) {
      throw invalid(
        `the CSV row on line ${line} escapes a quote as \\", where CSV doubles it; in Spark, write it with the option escape='"'`,
      );
    }
    const row = this.columns.rowOf(cells, line);
    return holdsRows ? { ...row, notice: 'rowsInCell' } : row;
  }

  /** A record's lines, as the rows that they would be if its quotes were plain text. */
  private linesOf(text: string): string[][] {
    return text.split('\n', LINES_SEARCHED).map((line) => line.split(this.header.delimiter, MAX_COLUMNS));
  }

  /**
   * The parser leaves the opening quote in a cell whose quoting is broken.
   * A sound cell may start with a quote too, and is told apart by finding its quoted form in the file's text.
   */
  private hasBrokenQuotes(cells: readonly string[], start: RegExp): boolean {
    const suspect = cells.find((cell) => start.test(cell));
    return suspect !== undefined && !this.recentText.includes(`"${suspect.replaceAll('"', '""')}"`);
  }
}
