import { joinRuns, lengthOf, runOf } from '../answers/runs.js';
import type { Case } from '../cases/case.js';
import { extractAnswer } from '../judge/extract.js';
import type { Extraction } from '../judge/submission.js';
import { type Malformed, malformed, noAnswer } from '../judge/verdict.js';
import type { Run } from '../problems/problem.js';
import { decodeStream } from '../support/decode.js';
import { MAX_CASE_BYTES } from '../support/limits.js';
import { grouped } from '../support/wording.js';
import { streamFile } from './input.js';

/** Prose is searched as one string, and V8's longest has about 536 million characters. */
const MAX_PROSE_LENGTH = 250_000_000;

/** A file's text, with long stretches of one character as runs. Undefined if the rest is over `maxLength`. */
export async function readRuns(file: string, maxLength: number): Promise<Run[] | undefined> {
  const runs: { text: string; repeat: number }[] = [];
  let kept = 0;
  for await (const piece of decodeStream(streamFile(file))) {
    const run = runOf(piece);
    const last = runs.at(-1);
    if (last?.text === run.text) last.repeat += run.repeat;
    else if (piece !== '') kept += runs[runs.push({ ...run }) - 1].text.length;
    if (kept > maxLength) return undefined;
  }
  return runs;
}

/** The answer in a file of prose, however long the prose or the answer: a string if it is short, and else runs. */
export async function extractFromFile(
  file: string,
  parsed: Case,
  extraction: Extraction,
): Promise<{ answer: string | Run[] } | { verdict: Malformed }> {
  const runs = await readRuns(file, MAX_PROSE_LENGTH);
  const longest = runs?.reduce((a, b) => (b.repeat > a.repeat ? b : a), { text: '', repeat: 0 });
  const others = lengthOf(runs?.filter((run) => run !== longest) ?? []);
  if (!runs || !longest || others > MAX_PROSE_LENGTH / 2) return { verdict: flood(MAX_PROSE_LENGTH / 2) };

  // The longest run may be the 500 million ones of an answer. It is shortened for the search, but stays longer than
  // all the other text, so that it can be found in the answer and given its length again.
  const stretch = { text: longest.text, repeat: Math.min(longest.repeat, others + MAX_CASE_BYTES) };
  const prose = joinRuns(runs.map((run) => (run === longest ? stretch : run)));
  const { answer, missing } = extractAnswer(prose, parsed, extraction);
  if (missing !== undefined) return { verdict: noAnswer(missing) };
  const at = stretch.repeat < longest.repeat ? answer.indexOf(joinRuns([stretch])) : -1;
  if (at < 0) return { answer };
  const [before, after] = [answer.slice(0, at), answer.slice(at + lengthOf([stretch]))];
  return { answer: [{ text: before, repeat: 1 }, longest, { text: after, repeat: 1 }] };
}

export function flood(limit: number): Malformed {
  return malformed(`the output is a flood: over ${grouped(limit)} bytes, not counting long repeats of one character`);
}
