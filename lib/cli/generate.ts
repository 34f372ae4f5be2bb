import { closeSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { answerLineBytes } from '../answers/runs.js';
import { answerTo } from '../answers/solution.js';
import { formatContestText } from '../cases/contest-text.js';
import { cornerCases, type Generated, generateCase, suiteSize } from '../cases/generate.js';
import { findProblem, findRule } from '../problems/registry.js';
import { invalid } from '../support/errors.js';
import { grouped, plural, printable } from '../support/wording.js';
import { type CommonFlags, seedFor } from './flags.js';
import { fileError, print, printAll, saveFile, tell } from './io.js';

/** Rows stay this short unless `--n` says otherwise, so that a million of them fit a batch. */
const MAX_ROW_N = 100;

interface Flags extends CommonFlags {
  readonly seed?: string;
  readonly n?: number;
  readonly count?: number;
  readonly shape?: string;
  readonly out?: string;
  readonly rows?: boolean;
  readonly huge?: boolean;
  readonly withN?: boolean;
}

export function run(problemName: string, flags: Flags): void {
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
  if (out !== undefined) {
    writeSuite(out, count, caseAt, withN);
    return;
  }
  function* texts(): Generator<string> {
    for (let index = 0; index < count; index++)
      yield asRows ? rowOf(caseAt(index), index) : formatContestText(caseAt(index), withN);
  }
  printAll(texts());
}

function rowOf({ problem, rule, text, k, shape }: Generated, index: number): string {
  const row = {
    id: String(index + 1),
    problem: problem.name,
    rule: rule ?? undefined,
    [problem.field]: text,
    k,
    group: shape,
  };
  return `${JSON.stringify(row)}\n`;
}

function writeSuite(folder: string, count: number, caseAt: (index: number) => Generated, withN?: boolean): void {
  const nameOf = (index: number): string => String(index + 1).padStart(Math.max(3, String(count).length), '0');
  try {
    mkdirSync(folder, { recursive: true });
    const existing = new Set(readdirSync(folder));
    let replaced = 0;
    for (let index = 0; index < count; index++) {
      const made = caseAt(index);
      const name = nameOf(index);
      if (existing.delete(`${name}.in`)) replaced++;
      saveFile(join(folder, `${name}.in`), formatContestText(made, withN));
      const answerFile = openSync(join(folder, `${name}.ans`), 'w');
      for (const bytes of answerLineBytes(answerTo(made).runs)) print(bytes, answerFile);
      closeSync(answerFile);
      tell(`${name}  ${made.shape}, n = ${made.text.length}, k = ${made.k}`);
    }
    tell(`wrote ${plural(count, 'case')} to ${printable(folder)}${replaced > 0 ? `, replacing ${replaced}` : ''}`);
    const older = [...existing].filter((name) => name.endsWith('.in')).sort();
    if (older.length > 0) {
      tell(
        `warning: the folder still holds ${plural(older.length, 'older case')}, from ${printable(older[0])} on; remove them if they are not wanted`,
      );
    }
  } catch (error) {
    throw fileError('write to', folder, error);
  }
}
