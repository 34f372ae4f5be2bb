import { joinRuns } from '../answers/runs.js';
import { describeBadCharacter, endOfSymbols } from '../cases/case.js';
import type { Alphabet, Output, Run } from '../problems/problem.js';
import { quote } from '../support/wording.js';
import { EMPTY_OUTPUT } from './verdict.js';

export type Finding = Output | { readonly malformed: string };

/** Enough of a second token to quote it. */
const SECOND_TOKEN_LENGTH = 32;

/** What an `OutputReader` would find, in one pass, if the text is a token with nothing around it. Most outputs are. */
export function bareToken({ symbols }: Alphabet, tailLength: number, text: string): Output | undefined {
  const first = symbols.charCodeAt(0);
  const counts: number[] = [];
  while (counts.length < symbols.length) counts.push(0);
  for (let i = 0; i < text.length; i++) {
    const symbol = text.charCodeAt(i) - first;
    if (symbol < 0 || symbol >= counts.length) return undefined;
    counts[symbol]++;
  }
  return text === '' ? undefined : { length: text.length, counts, tail: text.slice(-tailLength) };
}

/** Finds the one token in an output that arrives in pieces, in memory that does not grow with it. */
export class OutputReader {
  private length = 0;
  private readonly counts: number[];
  /** The latest runs: together at least `tailLength` long, once that much has been read. */
  private recent: Run[] = [];
  private forgetAt = 8;
  private tokenEnded = false;
  /** The start of what follows the token. It may arrive in several pieces. */
  private following = '';
  private fault: string | undefined;

  constructor(
    private readonly alphabet: Alphabet,
    private readonly tailLength: number,
    private readonly onSymbols: (run: Run) => void,
  ) {
    this.counts = new Array<number>(alphabet.symbols.length).fill(0);
  }

  get isMalformed(): boolean {
    return this.fault !== undefined || this.following.length === SECOND_TOKEN_LENGTH;
  }

  read(run: Run): void {
    if (run.repeat === 0 || run.text === '' || this.isMalformed) return;
    if (!this.tokenEnded && endOfSymbols(this.alphabet, run.text) === run.text.length) {
      this.accept(run);
      return;
    }
    // Text with blanks in it makes a second token when it repeats, unless it is all blanks. So a few copies decide.
    const copies = Math.min(run.repeat, SECOND_TOKEN_LENGTH);
    for (let copy = 0; copy < copies && !this.isMalformed; copy++) this.readMixed(run.text);
  }

  finish(): Finding {
    if (this.fault !== undefined) return { malformed: this.fault };
    const [second] = this.following.split(/\s/, 1);
    if (second) return { malformed: `the output has more than one token: ${quote(second)} follows the first` };
    if (this.length === 0) return { malformed: EMPTY_OUTPUT };
    this.forgetOldRuns();
    return { length: this.length, counts: this.counts, tail: joinRuns(this.recent).slice(-this.tailLength) };
  }

  private readMixed(piece: string): void {
    let rest = this.length === 0 ? piece.trimStart() : piece;
    if (!this.tokenEnded) {
      const end = endOfSymbols(this.alphabet, rest);
      if (end > 0) this.accept({ text: rest.slice(0, end), repeat: 1 });
      rest = rest.slice(end);
      if (rest === '') return;
      if (!/^\s/.test(rest)) {
        this.fault = `the output has ${describeBadCharacter(this.alphabet, rest, 0, this.length + 1)}`;
        return;
      }
      this.tokenEnded = true;
    }
    this.following = (this.following + rest).trimStart().slice(0, SECOND_TOKEN_LENGTH);
  }

  private accept(run: Run): void {
    const { text, repeat } = run;
    const { counts } = this;
    const first = this.alphabet.symbols.charCodeAt(0);
    for (let i = 0; i < text.length; i++) counts[text.charCodeAt(i) - first] += repeat;
    this.length += text.length * repeat;

    this.recent.push(run);
    if (this.recent.length >= this.forgetAt) this.forgetOldRuns();
    this.onSymbols(run);
  }

  private forgetOldRuns(): void {
    const kept: Run[] = [];
    for (let i = this.recent.length - 1, wanted = this.tailLength; i >= 0 && wanted > 0; i--) {
      const { text, repeat } = this.recent[i];
      kept.push({ text, repeat: Math.min(repeat, Math.ceil(wanted / text.length)) });
      wanted -= text.length * repeat;
    }
    this.recent = kept.reverse();
    this.forgetAt = 2 * kept.length + 8; // Doubling keeps the total work linear.
  }
}
