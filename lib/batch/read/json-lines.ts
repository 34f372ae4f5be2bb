import { skip } from '../../support/strings.js';
import type { LineCounter } from './lines.js';
import { JsonRowText, type RawRow, type Splitter } from './raw-row.js';

const REST_OF_LINE = /[^\r\n]*/y;

/** One row a line. */
export class JsonLinesSplitter implements Splitter {
  private readonly row = new JsonRowText();

  constructor(private readonly lines: LineCounter) {}

  push(piece: string): RawRow[] {
    const rows: RawRow[] = [];
    let at = 0;
    while (at < piece.length) {
      if (this.row.isEmpty) at = this.lines.skipBlanks(piece, at);
      const end = skip(REST_OF_LINE, piece, at);
      this.row.add(piece.slice(at, end));
      at = end;
      if (at < piece.length) rows.push(this.row.take(this.lines.line));
    }
    return rows;
  }

  end(): RawRow[] {
    return this.row.isEmpty ? [] : [this.row.take(this.lines.line)];
  }
}
