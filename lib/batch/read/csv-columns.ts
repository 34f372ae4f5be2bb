import { type Failure, failureOf, invalid } from '../../support/errors.js';
import { MAX_GROUPS, MAX_IGNORED_FIELDS, MAX_NAME_BYTES } from '../../support/limits.js';
import { detached, UNDECODED } from '../../support/strings.js';
import { quote } from '../../support/wording.js';
import { looksLikeTaskId } from '../../tasks/id.js';
import { CASE_FIELDS, type FieldPaths, LABEL_FIELDS, ROW_FIELDS, TEXT_FIELDS } from '../fields.js';
import { MAX_COLUMNS } from './csv-records.js';
import type { RawRow } from './raw-row.js';

/** The fields that a header is known by. Any table may have a column such as `error`. */
const HEADER_FIELDS = [...LABEL_FIELDS, ...CASE_FIELDS, 'output'];
/** The lines of a cell that are searched for swallowed rows. */
const LINES_SEARCHED = 1000;

export const isFilled = (cell: string): boolean => cell.trim() !== '';

/** A cell keeps its quotes if a byte order mark stands before them, as in files that were joined. */
const bare = (cell: string): string => cell.replaceAll('"', '').trim();
const columnName = (cell: string): string => bare(cell).toLowerCase();
const asciiOf = (name: string): string => name.replace(/\P{ASCII}/gu, '');

/** The name of the column that holds a field. */
export function columnFor(field: string, paths: FieldPaths): string {
  return columnName(paths.get(field) ?? field);
}

function fieldsNamedBy(cells: readonly string[], paths: FieldPaths): string[] {
  const names = new Set(cells.map(columnName));
  return HEADER_FIELDS.filter((field) => names.has(columnFor(field, paths)));
}

const holdsText = (fields: readonly string[]): boolean => TEXT_FIELDS.some((field) => fields.includes(field));
/** A task's id names its case, and any id may be joined to one. */
const holdsReply = (fields: readonly string[]): boolean =>
  fields.includes('output') && (fields.includes('id') || fields.includes('custom_id'));

/** How many fields a record names, or 0 if they would give its rows no case. */
export function headerScore(cells: readonly string[], paths: FieldPaths): number {
  const fields = fieldsNamedBy(cells, paths);
  return holdsText(fields) || holdsReply(fields) ? fields.length : 0;
}

/** A CSV file's header, which turns its records into rows. No record costs more than its own length. */
export class Columns {
  private readonly width: number;
  private readonly score: number;
  private readonly known = new Map<string, number>();
  /** Only an ignored column's name matters, so just one row carries it, however wide the sheet is. */
  private unreported: string[] = [];
  private readonly unnamed = new Set<number>();
  /** The first and last columns of free text, which a delimiter that was not quoted may split. */
  private readonly prose: { readonly first: number; readonly last: number };
  private readonly groupsSeen = new Set<string>();

  constructor(
    private readonly header: readonly string[],
    private readonly paths: FieldPaths,
  ) {
    const names = header.map(columnName);
    this.width = names.length;
    this.score = headerScore(header, paths);
    for (const field of ROW_FIELDS) {
      const name = columnFor(field, paths);
      if (names.indexOf(name) !== names.lastIndexOf(name))
        throw invalid(`the CSV header has two columns named ${quote(name)}`);
      if (names.includes(name)) this.known.set(field, names.indexOf(name));
      else if (names.some((each) => each.includes(UNDECODED) && asciiOf(each) === asciiOf(name)))
        throw invalid(`the CSV header has bytes that are not UTF-8 in ${quote(name)}; save the file as CSV UTF-8`);
    }
    const used = new Set(this.known.values());
    for (const [index, name] of names.entries()) {
      if (name === '') this.unnamed.add(index);
      // A column that the option `fields` replaces is renamed, or grading would read it as that field.
      else if (!used.has(index)) this.unreported.push(ROW_FIELDS.has(name) ? `column ${name}` : name);
    }
    const plain = ['', ...[...LABEL_FIELDS, ...CASE_FIELDS].map((field) => columnFor(field, paths))];
    const prose = names.flatMap((name, index) => (plain.includes(name) ? [] : [index]));
    this.prose = { first: prose[0] ?? names.length, last: prose.at(-1) ?? names.length };
  }

  isOwnHeader(record: readonly string[]): boolean {
    return record.length === this.width && record.every((cell, index) => cell === this.header[index]);
  }

  /** Files that were joined end to end each bring a header, with the columns in an order of their own. */
  isHeader(record: readonly string[]): boolean {
    if (this.holdsCase(record)) return false;
    const fields = fieldsNamedBy(record, this.paths);
    // A reply may be the word "Input", or a list such as "n, k, s". So one name is not enough. A record that may have
    // an id needs three, and among them `output` if this header has it.
    const id = this.idIn(record);
    const mayBeRow = id !== '' && fieldsNamedBy([id], this.paths).length === 0;
    if (fields.length < Math.min(mayBeRow ? 3 : 2, this.score)) return false;
    if (mayBeRow && this.known.has('output') && !fields.includes('output')) return false;
    return fields.includes('input') || (fields.includes('k') && holdsText(fields)) || holdsReply(fields);
  }

  /** Whether a cell holds what looks like the end of one row and, on its next line, the start of another. */
  holdsRows(record: readonly string[], delimiter: string): boolean {
    // A row that has only a plain id is told from prose by its spaces: there is none in the id, or after a delimiter.
    const hasPlainId = (cells: readonly string[]): boolean =>
      /^\S+$/.test(this.idIn(cells)) && !cells.some((cell) => cell.startsWith(' '));
    const hasCases = this.known.has('k') || this.holdsCase(record);
    return record.some((cell, column) => {
      const lines = cell.split('\n', LINES_SEARCHED).map((line) => line.split(delimiter, MAX_COLUMNS));
      return lines.slice(1).some((next, i) => {
        const tail = lines[i].slice(Math.max(1, lines[i].length - (this.width - column - 1)));
        const cells = [...next.slice(0, column + 1), ...tail];
        const isWhole = this.width > 1 && cells.length === this.width;
        return isWhole && (hasCases ? this.holdsCase(cells) : hasPlainId(cells));
      });
    });
  }

  rowOf(record: readonly string[], line: number): RawRow {
    if (record.length > this.width && record.slice(this.width).some(isFilled)) {
      const cause = `the row has ${record.length} cells, but the header has ${this.width}; quote cells that hold the delimiter`;
      return this.errorRow(record, line, failureOf(invalid(cause)));
    }
    const group = this.cellOf('group', record);
    if (!this.groupsSeen.has(group) && this.groupsSeen.size < MAX_GROUPS && group.length <= MAX_NAME_BYTES)
      this.groupsSeen.add(detached(group));
    const cells: Record<string, string> = {};
    for (const [name, index] of this.known) cells[name] = record[index] ?? '';
    for (let index = 0; index < record.length && this.unnamed.size > 0; index++) {
      if (isFilled(record[index]) && this.unnamed.delete(index)) this.unreported.push(`column ${index + 1}`);
    }
    if (this.unreported.length === 0) return { line, cells };
    const ignored = this.unreported.slice(0, MAX_IGNORED_FIELDS).map((name) => [name.slice(0, MAX_NAME_BYTES), '']);
    this.unreported = [];
    return { line, cells: { ...cells, ...Object.fromEntries(ignored) } };
  }

  /**
   * A row that cannot be read keeps its id and group where they are sure. Extra cells move the columns after the prose.
   * The group may itself be what was split, so it must be one that an earlier row had.
   */
  errorRow(record: readonly string[], line: number, error: Failure): RawRow {
    const extra = Math.max(0, record.length - this.width);
    const cells: Record<string, string> = {};
    for (const [field, index] of this.known) {
      if (extra > 0 && index >= this.prose.first && index <= this.prose.last) continue;
      const cell = record[index < this.prose.first ? index : index + extra] ?? '';
      const isSure = field === 'group' ? extra === 0 || this.groupsSeen.has(cell) : LABEL_FIELDS.includes(field);
      if (isSure && cell.length <= MAX_NAME_BYTES) cells[field] = cell;
    }
    return { line, cells, error };
  }

  /** Whether the cells have a case where this header has one: as a number for k, as contest text, or as a task's id. */
  private holdsCase(cells: readonly string[]): boolean {
    return (
      /^\s*"?\d\S*\s*$/.test(this.cellOf('k', cells)) ||
      /^\s*"?\d+\s+\d/.test(this.cellOf('input', cells)) ||
      looksLikeTaskId(this.idIn(cells))
    );
  }

  private idIn(cells: readonly string[]): string {
    return bare(this.cellOf('id', cells) || this.cellOf('custom_id', cells));
  }

  private cellOf(field: string, cells: readonly string[]): string {
    return cells[this.known.get(field) ?? cells.length] ?? '';
  }
}
