import { failureOf, invalid } from '../../support/errors.js';
import { MAX_IGNORED_FIELDS, MAX_NAME_BYTES } from '../../support/limits.js';
import { CASE_FIELDS, type RawRow, ROW_FIELDS } from './raw-row.js';

const DELIMITERS = [',', ';', '\t'];
const LINES_SEARCHED = 100;

export interface Header {
  /** Where its line starts in the text. */
  readonly offset: number;
  readonly delimiter: string;
}

/** A file that was joined to another may bring its byte order mark, which hides its first quote from the parser. */
function columnName(cell: string): string {
  return cell.replaceAll('"', '').trim().toLowerCase();
}

const startsWithDigit = (cell: string | undefined): boolean => cell !== undefined && /^\s*"?\d/.test(cell);

/** The last line before the data that names a case's column, and the delimiter under which it names the most. */
export function findHeader(head: string): Header | undefined {
  let found: (Header & { known: number }) | undefined;
  for (const { 0: line, index: offset } of [...head.matchAll(/[^\r\n]+/g)].slice(0, LINES_SEARCHED)) {
    if (/^\s*\{/.test(line)) break;
    // One known name may be a title's word, so the search goes on past it.
    if (found && found.known > 1 && line.split(found.delimiter).some(startsWithDigit)) break;
    const [{ delimiter, names }] = DELIMITERS.map((delimiter) => ({
      delimiter,
      names: line
        .split(delimiter)
        .map(columnName)
        .filter((name) => ROW_FIELDS.has(name)),
    })).sort((a, b) => b.names.length - a.names.length);
    const known = new Set(names).size;
    if (names.some((name) => CASE_FIELDS.includes(name)) && known > (found?.known ?? 0))
      found = { offset, delimiter, known };
  }
  return found;
}

/** A CSV file's header, which turns its records into rows. No record costs more than its own length. */
export class Columns {
  private readonly width: number;
  private readonly known = new Map<string, number>();
  /** The columns in which a row has a number first: its k, or the n of its contest text. */
  private readonly numbered: readonly number[];
  /** Only an ignored column's name matters, so just one row carries it, however wide the sheet is. */
  private unreported: string[] = [];
  private readonly unnamed = new Set<number>();

  constructor(header: readonly string[]) {
    this.width = header.length;
    for (const [index, name] of header.map(columnName).entries()) {
      if (this.known.has(name)) throw invalid(`the CSV header has two columns named "${name}"`);
      if (ROW_FIELDS.has(name)) this.known.set(name, index);
      else if (name === '') this.unnamed.add(index);
      else this.unreported.push(name);
    }
    this.numbered = ['k', 'input'].flatMap((name) => this.known.get(name) ?? []);
  }

  /** Files that were joined end to end each bring a header, with the columns in an order of their own. */
  isHeader(record: readonly string[]): boolean {
    if (this.holdsCase(record)) return false;
    const names = new Set(record.map(columnName));
    return names.has('input') || (names.has('k') && CASE_FIELDS.some((name) => names.has(name)));
  }

  /** Whether a record that spans several lines would also read as several rows. */
  looksLikeRows(lines: readonly (readonly string[])[]): boolean {
    const isRow = (cells: readonly string[]): boolean =>
      cells.length >= this.width && (this.numbered.length === 0 || this.holdsCase(cells));
    return isRow(lines[0]) && lines.slice(1).some(isRow);
  }

  rowOf(record: readonly string[], line: number): RawRow {
    if (record.length > this.width && record.slice(this.width).some((cell) => cell.trim() !== '')) {
      const cause = `the row has ${record.length} cells, but the header has ${this.width}; quote cells that hold the delimiter`;
      return { line, error: failureOf(invalid(cause)) };
    }
    const cells: Record<string, string> = {};
    for (const [name, index] of this.known) cells[name] = record[index] ?? '';
    for (let index = 0; index < record.length && this.unnamed.size > 0; index++) {
      if (record[index] !== '' && this.unnamed.delete(index)) this.unreported.push(`column ${index + 1}`);
    }
    if (this.unreported.length === 0) return { line, cells };
    const ignored = this.unreported.slice(0, MAX_IGNORED_FIELDS).map((name) => [name.slice(0, MAX_NAME_BYTES), '']);
    this.unreported = [];
    return { line, cells: { ...cells, ...Object.fromEntries(ignored) } };
  }

  private holdsCase(record: readonly string[]): boolean {
    return this.numbered.some((index) => startsWithDigit(record[index]));
  }
}
