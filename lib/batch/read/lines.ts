const LF = 10;
const CR = 13;

/** Counts the lines of text that arrives in pieces. LF, CRLF and a lone CR each end one. */
export class LineCounter {
  line = 1;
  private afterCr = false;

  /** Counts from `start` to `end` of a piece. Ranges must be given in order, without gaps. */
  pass(piece: string, start = 0, end = piece.length): void {
    let { line, afterCr } = this;
    for (let i = start; i < end; i++) {
      const code = piece.charCodeAt(i);
      if (code === CR || (code === LF && !afterCr)) line++;
      afterCr = code === CR;
    }
    this.line = line;
    this.afterCr = afterCr;
  }
}

/** Where the next character that is not whitespace is; else the piece's length. */
export function skipBlanks(piece: string, start: number): number {
  BLANKS.lastIndex = start;
  BLANKS.test(piece);
  return BLANKS.lastIndex;
}

const BLANKS = /\s*/y;
