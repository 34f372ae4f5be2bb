import Papa from 'papaparse';
import { fileHasOver, invalid, type KmovesError } from '../../support/errors.js';
import { MAX_CASE_BYTES } from '../../support/limits.js';
import { grouped } from '../../support/wording.js';

// CSV's syntax. A quote inside a cell is text. A cell that opens a quote must close it at its end, or the file fails.

/** A longer record is most likely the rest of the file, swallowed by a quote that is never closed. */
const MAX_RECORD_LENGTH = 4 * MAX_CASE_BYTES;
/** As in a spreadsheet. More would only cost memory and time. */
export const MAX_COLUMNS = 16_384;
/** It ends at an odd run of quotes, or with the text. A pattern that looped over the runs would take stack for each. */
const QUOTED_CELL = /"(?:"")*(?:"|.*?(?:[^"](?:"")*"(?!")|$))/s;

const FIRST_CELL = new RegExp(`^ *${QUOTED_CELL.source}`, 's');

export interface CsvRecord {
  readonly cells: string[];
  /** Where it starts. */
  readonly line: number;
  /** How many are in its cells. */
  readonly lineEnds: number;
}

type Parsed = Pick<Papa.ParseResult<string[]>, 'data' | 'errors'>;

export function parseCsv(text: string, delimiter: string): Parsed {
  const parsed: Parsed = { data: [], errors: [] };
  // The parser's own objects live long, so rows that it gathered itself would be slow to free.
  function step({ data, errors }: Papa.ParseStepResult<string[]>): void {
    parsed.data.push(data);
    if (errors.length > 0) parsed.errors.push(errors[0]);
  }
  Papa.parse(text, { delimiter, newline: '\n', step });
  return parsed;
}

/** The parser allows spaces after a quoted cell, but not before it. Each cell is matched whole, so its own spaces stay. */
export function withoutPadding(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  return text.replace(new RegExp(`(^|[${delimiter}\\n]) *(${QUOTED_CELL.source})`, 'gs'), '$1$2');
}

/** A record's line follows from the line ends in the cells before it. */
export function withLines(rows: string[][], firstLine: number): CsvRecord[] {
  let next = firstLine;
  return rows.map((cells) => {
    const record = { cells, line: next, lineEnds: lineEndsIn(cells) };
    next += 1 + record.lineEnds;
    return record;
  });
}

function lineEndsIn(cells: readonly string[]): number {
  let count = 0;
  for (const cell of cells) for (let at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) count++;
  return count;
}

/** Cuts text that arrives in pieces into records. No text is parsed twice, however long its cell is. */
export class CsvRecords {
  /** The record that the parsed text ends in. Its last cell is empty, or is inside its quotes. */
  private open: CsvRecord = { cells: [''], line: 1, lineEnds: 0 };
  private isInQuotes = false;
  private openLength = 0;
  /** What a quote means depends on the text after it, so all after the last delimiter or line end waits here. */
  private unparsed = '';

  constructor(private readonly delimiter: string) {}

  push(piece: string): CsvRecord[] {
    const cut = Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf(this.delimiter)) + 1;
    const records = cut > 0 ? this.parse(piece.slice(0, cut)) : [];
    this.unparsed = cut > 0 ? piece.slice(cut) : this.unparsed + piece;
    this.openLength = records.length > 0 ? 0 : this.openLength + piece.length;
    if (this.openLength <= MAX_RECORD_LENGTH) return records;
    const cause = `is over ${grouped(MAX_RECORD_LENGTH)} characters, or opens a quote that is never closed`;
    throw this.isInQuotes ? this.brokenQuote() : invalid(`the CSV row on line ${this.open.line} ${cause}`);
  }

  end(): CsvRecord[] {
    const records = this.push('\n');
    if (this.isInQuotes) throw this.brokenQuote();
    return records;
  }

  private parse(next: string): CsvRecord[] {
    const waiting = this.isInQuotes ? `"${this.unparsed}` : this.unparsed;
    // The parser goes on after a stray quote, and keeps an error for each. What has waited may hold millions.
    const quoted = FIRST_CELL.exec(waiting);
    if (quoted && /\S/.test(waiting.slice(quoted[0].length))) throw this.brokenQuote();
    const text = withoutPadding(waiting + next, this.delimiter);
    const parsed = parseCsv(text, this.delimiter);
    const [error] = parsed.errors;
    if (error?.code !== 'InvalidQuotes') return this.take(parsed);
    this.take(parseCsv(text.slice(0, error.index), this.delimiter)); // That leaves the broken cell open.
    throw this.brokenQuote();
  }

  /** Joins the first row to the open record, and keeps the last one open. */
  private take({ data, errors }: Parsed): CsvRecord[] {
    const last = data[data.length - 1];
    this.isInQuotes = errors.length > 0;
    if (this.isInQuotes) last[last.length - 1] = last[last.length - 1].replaceAll('""', '"'); // It comes as it was written.
    const { cells, line, lineEnds } = this.open;
    const records = withLines(data.splice(0), line + lineEnds);
    const [first, ...others] = records[0].cells;
    const joined = cells.slice(0, -1).concat(cells.at(-1) + first, others);
    records[0] = { cells: joined, line, lineEnds: lineEnds + records[0].lineEnds };

    const wide = records.find((record) => record.cells.length > MAX_COLUMNS);
    if (wide) throw fileHasOver(MAX_COLUMNS, `columns on line ${wide.line}`);
    this.open = records.pop() as CsvRecord;
    return records;
  }

  private brokenQuote(): KmovesError {
    const line = this.open.line + lineEndsIn(this.open.cells.slice(0, -1));
    return invalid(
      `the CSV cell on line ${line} opens a quote, and does not close it at its end; put the whole cell in quotes, and double each quote inside it (Spark writes \\" unless its option is escape='"')`,
    );
  }
}
