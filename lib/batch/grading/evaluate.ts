import { type BulkCache, cacheKey, fitsCache } from '../../answers/cache.js';
import { joinRuns, lengthOf } from '../../answers/runs.js';
import { answerTo, solutionOf } from '../../answers/solution.js';
import type { Case } from '../../cases/case.js';
import { checkReply } from '../../judge/check.js';
import { extractAnswer } from '../../judge/extract.js';
import type { Answer } from '../../problems/problem.js';
import { attempt, failureOf, KmovesError } from '../../support/errors.js';
import { MAX_NEW_SYMBOLS_IN_BATCH } from '../../support/limits.js';
import { UNDECODED } from '../../support/strings.js';
import { parseFieldPaths } from '../fields.js';
import type { BatchOptions } from '../options.js';
import type { RawRow } from '../read/raw-row.js';
import { type Row, understandRow } from './row.js';
import type { Tally } from './tally.js';

/** One result line for each row, in order. The command line and the workers both call this. */
export function evaluateRows(rows: readonly RawRow[], options: BatchOptions, tally: Tally): string {
  const paths = parseFieldPaths(options.fields);
  let lines = '';
  for (const raw of rows) lines += resultLine(understandRow(raw, options, paths), tally, answerTo);
  return lines;
}

/** The same lines, with the answers read from the cache, and the missing ones written to it. */
export async function evaluateRowsCached(
  raws: readonly RawRow[],
  options: BatchOptions,
  tally: Tally,
  cache: BulkCache,
): Promise<string> {
  const paths = parseFieldPaths(options.fields);
  const rows = raws.map((raw) => understandRow(raw, options, paths));
  const keys = rows.map((row) => (row.case ? cacheKey(row.case) : ''));
  const known = await cache.getMany([...new Set(keys)].filter((key) => key !== ''));
  const fresh = new Map<string, Answer>();
  const lines = rows.map((row, i) =>
    resultLine(row, tally, (parsed) => {
      const answer = known.get(keys[i]) ?? answerTo(parsed);
      if (!known.has(keys[i]) && fitsCache(answer)) fresh.set(keys[i], answer);
      return answer;
    }),
  );
  await cache.putMany(fresh);
  return lines.join('');
}

function resultLine(row: Row, tally: Tally, solver: (parsed: Case) => Answer): string {
  const { id, line, group, case: parsed, output } = row;
  if (!parsed) return errorLine(row, tally);

  const best = solver(parsed);
  const { problem, rule, n, k, answer, runs, length, moves } = solutionOf(parsed, best, MAX_NEW_SYMBOLS_IN_BATCH);
  if (output === undefined && !row.verdict) {
    tally.add(row);
    return `${JSON.stringify({ id, line, group, problem, rule, n, k, answer, runs, length, moves })}\n`;
  }

  const judged = row.verdict ?? attempt(() => checkReply(parsed, output ?? null, row.extraction, best));
  if (judged instanceof KmovesError) return errorLine({ ...row, error: failureOf(judged) }, tally);
  tally.add(row, judged);
  if (judged.verdict === 'malformed' && typeof output === 'string') {
    if (output.includes(UNDECODED)) tally.notice('undecodedOutput', line);
    if (!row.extraction && isAnswerInProse(parsed, output, best)) tally.addAcceptedIfExtracted();
  }
  const { verdict, reason, matchesRules, extracted } = judged;
  const result = {
    id,
    line,
    group,
    problem,
    rule,
    n,
    k,
    verdict,
    reason,
    moves: judged.moves,
    matchesRules,
    answer,
    runs,
    extracted,
  };
  return `${JSON.stringify(result)}\n`;
}

function errorLine(row: Row, tally: Tally): string {
  tally.add(row);
  return `${JSON.stringify({ id: row.id, line: row.line, group: row.group, error: row.error })}\n`;
}

function isAnswerInProse({ problem, text }: Case, prose: string, { runs }: Answer): boolean {
  const { answer } = extractAnswer(prose, problem.alphabet, text.length);
  return answer.length === lengthOf(runs) && answer === joinRuns(runs);
}
