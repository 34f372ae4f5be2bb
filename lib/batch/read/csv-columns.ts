import { failureOf, invalid } from '../../core/errors.js';
import { columnName } from './csv-header.js';
import { type RawRow, ROW_FIELDS } from './raw-row.js';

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
