import { failureOf, invalid } from '../../support/errors.js';
import { CASE_FIELDS, type RawRow, ROW_FIELDS } from './raw-row.js';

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

/** A CSV file's header, which turns its records into rows. */
export class Columns {
  private readonly names: readonly string[];
  private readonly known: readonly (readonly [index: number, name: string])[];
  /** Only an ignored column's name matters, so just one row carries it, however wide the sheet is. */
  private unreported: string[];
  private readonly unnamed: Set<number>;

  constructor(header: readonly string[]) {
    const names = header.map(columnName);
    this.names = names;
    this.known = [...names.entries()].filter(([, name]) => ROW_FIELDS.has(name));
    this.unreported = names.filter((name) => name !== '' && !ROW_FIELDS.has(name));
    this.unnamed = new Set([...names.keys()].filter((index) => names[index] === ''));
    const twice = this.known.find(([index, name]) => names.indexOf(name) !== index);
    if (twice) throw invalid(`the CSV header has two columns named "${twice[1]}"`);
  }

  /** Files that were joined end to end repeat their header. */
  isHeader(record: readonly string[]): boolean {
    return this.names.every((name, index) => name === columnName(record[index] ?? ''));
  }

  rowOf(record: readonly string[], line: number): RawRow {
    const width = this.names.length;
    if (record.slice(width).some((cell) => cell.trim() !== '')) {
      const cause = `the row has ${record.length} cells, but the header has ${width}; quote cells that hold the delimiter`;
      return { line, error: failureOf(invalid(cause)) };
    }
    record.forEach((cell, index) => {
      if (cell !== '' && this.unnamed.delete(index)) this.unreported.push(`column ${index + 1}`);
    });
    const cells = Object.fromEntries([
      ...this.known.map(([index, name]) => [name, record[index] ?? '']),
      ...this.unreported.map((name) => [name, '']),
    ]);
    this.unreported = [];
    return { line, cells };
  }
}
