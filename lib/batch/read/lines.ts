import { skip } from '../../support/strings.js';

const BLANKS = /\s*/y;
const LF = 10;

/** Counts the lines of text that arrives in pieces. */
export class LineCounter {
  line = 1;

  /** Counts the line ends up to the next character that is not whitespace, and gives its index, or the piece's length. */
  skipBlanks(piece: string, start: number): number {
    const end = skip(BLANKS, piece, start);
    for (let at = start; at < end; at++) if (piece.charCodeAt(at) === LF) this.line++;
    return end;
  }
}
