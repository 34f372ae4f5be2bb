import { createHash } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerLineBytes } from '../answers/runs.js';
import { answerTo } from '../answers/solution.js';
import { formatContestText } from '../cases/contest-text.js';
import { cornerCases, type Generated, generateCase, suiteSize } from '../cases/generate.js';
import { findProblem, findRule } from '../problems/registry.js';
import { invalid } from '../support/errors.js';
import { grouped, inNumericOrder, plural, printable } from '../support/wording.js';
import { type CommonFlags, seedFor } from './flags.js';
import { streamFile } from './input.js';
import { fileError, printAll, tell } from './io.js';

/** Rows stay this short unless `--n` says otherwise, so that a million of them fit a batch. */
const MAX_ROW_N = 100;

interface Flags extends CommonFlags {
  readonly seed?: string;
  readonly n?: number;
  readonly count?: number;
  readonly shape?: string;
  readonly out?: string;
  readonly force?: boolean;
  readonly rows?: boolean;
  readonly huge?: boolean;
  readonly withN?: boolean;
}

export async function run(problemName: string, flags: Flags): Promise<void> {
  const { n, shape, huge, out, withN } = flags;
  const problem = findProblem(problemName);
  const rule = findRule(problem, flags.rule);
  const asRows = Boolean(flags.rows || flags.json);
  if (asRows && out !== undefined) throw invalid('rows go to standard output: use either --out, or --rows or --json');
  const { maxN } = problem.contest(rule);
  if (n !== undefined && n > maxN) {
    const notice = `--n is past the contest's limit of ${grouped(maxN)}`;
    if (flags.strict) throw invalid(notice);
    tell(`warning: ${notice}, so validate will refuse these cases`);
  }

  const isSuite = asRows || out !== undefined;
  const suite = suiteSize(problem, shape);
  const shaped = flags.count ?? (isSuite ? suite : 1);
  const options = { seed: seedFor(flags.seed), n, shape, huge, maxN: asRows ? MAX_ROW_N : undefined };
  const corners = isSuite && (flags.count ?? n ?? shape) === undefined ? cornerCases(problem, rule, options) : [];
  const count = shaped + corners.length;
  const caseAt = (index: number): Generated => corners[index - shaped] ?? generateCase(problem, rule, index, options);
  if (out !== undefined) return writeSuite(out, count, caseAt, flags);
  function* texts(): Generator<string> {
    for (let index = 0; index < count; index++)
      yield asRows ? rowOf(caseAt(index), index) : formatContestText(caseAt(index), withN);
  }
  printAll(texts());
}

function rowOf({ problem, rule, text, k, shape }: Generated, index: number): string {
  const id = String(index + 1);
  const row = { id, problem: problem.name, rule: rule ?? undefined, [problem.field]: text, k, group: shape };
  return `${JSON.stringify(row)}\n`;
}

async function writeSuite(
  folder: string,
  count: number,
  caseAt: (index: number) => Generated,
  { withN, force }: Flags,
): Promise<void> {
  const nameOf = (index: number): string => String(index + 1).padStart(Math.max(3, String(count).length), '0');
  const contents: Record<string, (made: Generated) => Iterable<string | Uint8Array>> = {
    '.in': (made) => [formatContestText(made, withN)],
    '.ans': (made) => answerLineBytes(answerTo(made).runs),
  };
  try {
    mkdirSync(folder, { recursive: true });
    const others = new Set(readdirSync(folder));
    for (let index = 0; index < count; index++) {
      for (const [ending, contentOf] of Object.entries(contents)) {
        const file = join(folder, nameOf(index) + ending);
        others.delete(nameOf(index) + ending);
        if (force || !existsSync(file)) continue;
        if ((await digestOf(streamFile(file))) !== (await digestOf(contentOf(caseAt(index)))))
          throw invalid(`nothing was written, as ${printable(file)} holds something else; --force replaces it`);
      }
    }
    for (let index = 0; index < count; index++) {
      const made = caseAt(index);
      for (const [ending, contentOf] of Object.entries(contents)) {
        const descriptor = openSync(join(folder, nameOf(index) + ending), 'w');
        for (const piece of contentOf(made)) writeFileSync(descriptor, piece);
        closeSync(descriptor);
      }
      tell(`${nameOf(index)}  ${made.shape}, n = ${made.text.length}, k = ${made.k}`);
    }
    const kept = [...others].filter((name) => name.endsWith('.in')).sort(inNumericOrder);
    tell(`wrote ${plural(count, 'case')} to ${printable(folder)}`);
    if (kept.length > 0) tell(`kept ${plural(kept.length, 'other case')}, from ${printable(kept[0])} on`);
  } catch (error) {
    throw fileError('write to', folder, error);
  }
}

/** An answer can be 500 MB, so files are compared by their hashes. */
async function digestOf(pieces: Iterable<string | Uint8Array> | AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const piece of pieces) hash.update(piece);
  return hash.digest('hex');
}
