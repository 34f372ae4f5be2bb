import { skip } from '../../support/strings.js';
import { JsonValuesSplitter } from './json-values.js';
import type { LineCounter } from './lines.js';
import { JsonRowText, type RawRow, type Splitter } from './raw-row.js';

const REST_OF_LINE = /[^\r\n]*/y;
/** A string cannot hold this, as its quote would be escaped; but one may end in it. */
const ADJACENT_OBJECTS = /\}\s{0,8}\{\s{0,8}"/;

/** One row a line. */
export class JsonLinesSplitter implements Splitter {
  constructor(
    private readonly lines: LineCounter,
    private readonly row = new JsonRowText(),
  ) {}

  push(piece: string): RawRow[] {
    const rows: RawRow[] = [];
    const hasCr = /\r/.test(piece); // V8 would move `includes` into the loop.
    let at = 0;
    while (at < piece.length) {
      if (this.row.isEmpty) at = this.lines.skipBlanks(piece, at);
      const end = hasCr ? skip(REST_OF_LINE, piece, at) : nextNewline(piece, at);
      this.row.add(piece.slice(at, end));
      at = end;
      if (at < piece.length) this.takeLine(rows);
    }
    return rows;
  }

  end(): RawRow[] {
    const rows: RawRow[] = [];
    if (!this.row.isEmpty) this.takeLine(rows);
    return rows;
  }

  /** `cat` puts two rows on one line when a file has no last newline. */
  private takeLine(rows: RawRow[]): void {
    const whole = this.row.take(this.lines.line);
    if (whole.json === undefined || !mayHoldSeveral(whole.json)) {
      rows.push(whole);
      return;
    }
    const values = new JsonValuesSplitter();
    const parts = values.push(whole.json).concat(values.end());
    for (const part of parts) rows.push({ ...part, line: whole.line });
  }
}

function nextNewline(piece: string, start: number): number {
  const at = piece.indexOf('\n', start);
  return at < 0 ? piece.length : at;
}

/** Looking for the row's own start again is much quicker than the pattern, and rules out nearly every line. */
function mayHoldSeveral(line: string): boolean {
  return line.includes(line.slice(0, 2), 1) && ADJACENT_OBJECTS.test(line);
}
