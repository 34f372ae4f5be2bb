import { skip } from '../../support/strings.js';
import { JsonValuesSplitter } from './json-values.js';
import { JsonRowText, type RawRow, type Splitter } from './raw-row.js';

const BLANKS = /\s*/y;
/** One object ends and the next starts. A string that ends in `}{` matches too, and its line then splits into one row. */
const ADJACENT_OBJECTS = /\}\s*\{\s*["}]/;

/** One row a line. */
export class JsonLinesSplitter implements Splitter {
  private readonly row: JsonRowText;
  private line = 1;

  constructor(private readonly maxRowBytes: number) {
    this.row = new JsonRowText(maxRowBytes);
  }

  push(piece: string): RawRow[] {
    const rows: RawRow[] = [];
    let at = 0;
    while (at < piece.length) {
      if (this.row.isEmpty) at = this.skipBlanks(piece, at);
      const end = piece.indexOf('\n', at);
      this.row.add(piece.slice(at, end < 0 ? undefined : end));
      if (end < 0) break;
      this.takeLine(rows);
      at = end;
    }
    return rows;
  }

  end(): RawRow[] {
    const rows: RawRow[] = [];
    if (!this.row.isEmpty) this.takeLine(rows);
    return rows;
  }

  /** Gives the index after the whitespace at `start`, and counts its line ends. */
  private skipBlanks(piece: string, start: number): number {
    const end = skip(BLANKS, piece, start);
    for (let at = start; at < end; at++) if (piece[at] === '\n') this.line++;
    return end;
  }

  /** `cat` puts two rows on one line when a file has no last newline. */
  private takeLine(rows: RawRow[]): void {
    const whole = this.row.take(this.line);
    if (!('json' in whole) || !ADJACENT_OBJECTS.test(whole.json)) {
      rows.push(whole);
      return;
    }
    const values = new JsonValuesSplitter(this.maxRowBytes);
    const parts = values.push(whole.json).concat(values.end());
    for (const part of parts) rows.push({ ...part, line: whole.line });
  }
}
