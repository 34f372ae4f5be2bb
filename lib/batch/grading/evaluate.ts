import { type BulkCache, cacheKey, fitsCache } from '../../answers/cache.js';
import { joinRuns, lengthOf } from '../../answers/runs.js';
import { answerTo, solutionOf } from '../../answers/solution.js';
import type { Case } from '../../cases/case.js';
import { checkExtracted, checkReply } from '../../judge/check.js';
import { extractAnswer } from '../../judge/extract.js';
import { isUnanswered, noAnswer, type Verdict } from '../../judge/verdict.js';
import type { Answer } from '../../problems/problem.js';
import { attempt, KmovesError } from '../../support/errors.js';
import { MAX_NEW_SYMBOLS_IN_BATCH } from '../../support/limits.js';
import { UNDECODED } from '../../support/strings.js';
import { parseFieldPaths } from '../fields.js';
import type { BatchOptions } from '../options.js';
import type { RawRow } from '../read/raw-row.js';
import { type ErrorRow, errorRow, type Row, type RowToCheck, understandRow } from './row.js';
import { Tally, type Totals } from './tally.js';

/** The result lines of some rows, and what was counted in them. It can be sent to another thread. */
export interface Graded {
  readonly lines: Uint8Array<ArrayBuffer>;
  readonly totals: Totals;
}

/** A result line for each of one or more rows, in order. The command line's threads and Lambda's workers all call this. */
export function evaluateRows(
  raws: readonly RawRow[],
  options: BatchOptions,
  solver: (parsed: Case) => Answer = answerTo,
): Graded {
  const paths = parseFieldPaths(options.fields);
  const tally = new Tally();
  const results = raws.map((raw) => resultOf(understandRow(raw, options, paths), tally, solver));
  // One call is quicker than one a row. A string's quotes are escaped, so only the gap between two results matches.
  const lines = `${JSON.stringify(results).slice(1, -1).replaceAll('},{"id":', '}\n{"id":')}\n`;
  return { lines: new TextEncoder().encode(lines), totals: tally.totals() };
}

/** The same, with the answers read from the cache, and the missing ones written to it. */
export async function evaluateRowsCached(
  raws: readonly RawRow[],
  options: BatchOptions,
  cache: BulkCache,
): Promise<Graded> {
  const paths = parseFieldPaths(options.fields);
  const cases = raws
    .map((raw) => understandRow(raw, options, paths))
    .flatMap((row) => (row.kind === 'error' ? [] : row.case));
  const known = await cache.getMany([...new Set(cases.map(cacheKey))]);
  const fresh = new Map<string, Answer>();
  const graded = evaluateRows(raws, options, (parsed) => {
    const key = cacheKey(parsed);
    const answer = known.get(key) ?? answerTo(parsed);
    if (!known.has(key) && fitsCache(answer)) fresh.set(key, answer);
    return answer;
  });
  await cache.putMany(fresh);
  return graded;
}

function resultOf(row: Row, tally: Tally, solver: (parsed: Case) => Answer): Record<string, unknown> {
  if (row.kind === 'error') return errorOf(row, tally);

  const { id, line, group, model } = row.head;
  const best = solver(row.case);
  const { problem, rule, n, k, answer, runs, length, moves } = solutionOf(row.case, best, MAX_NEW_SYMBOLS_IN_BATCH);
  if (row.kind === 'solve') {
    tally.add(row);
    return { id, line, group, problem, rule, n, k, answer, runs, length, moves };
  }

  const found = attempt(() => verdictOn(row, best));
  if (found instanceof KmovesError) return errorOf(errorRow(row.head, found, problem, row.case), tally);
  const failure = 'failure' in row.reply && isUnanswered(found) ? row.reply.failure : undefined;
  const judged = failure === undefined ? withUnknownEnding(found, row) : noAnswer(failure);
  tally.add(row, judged, failure);
  if (judged.verdict === 'malformed' && failure === undefined) noteWhyMalformed(row, judged, best, tally);
  const { verdict, reason, matchesRules, extracted } = judged;
  return {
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
    requestFailed: failure !== undefined || undefined,
    lacksModel: model === undefined && row.reply.instead ? true : undefined,
  };
}

function errorOf(row: ErrorRow, tally: Tally): Record<string, unknown> {
  const { id, line, group, model, caseGroup } = row.head;
  tally.add(row);
  // Without `lacksModel`, compare would take the case's group for a model.
  return { id, line, group, error: row.error, lacksModel: model === undefined && caseGroup ? true : undefined };
}

function verdictOn({ case: parsed, reply }: RowToCheck, best: Answer): Verdict {
  if ('verdict' in reply) return reply.verdict;
  if ('extracted' in reply) return checkExtracted(parsed, reply.extracted, best);
  return checkReply(parsed, reply.output, reply.extraction, best);
}

function withUnknownEnding(verdict: Verdict, { reply }: RowToCheck): Verdict {
  if (!('unknownEnding' in reply && reply.unknownEnding && isUnanswered(verdict))) return verdict;
  return { ...verdict, reason: `${verdict.reason} (its ending is ${reply.unknownEnding}, which counts as cut off)` };
}

function noteWhyMalformed(row: RowToCheck, verdict: Verdict, { runs }: Answer, tally: Tally): void {
  const { head, case: parsed, reply } = row;
  if (!('output' in reply)) return;
  if (reply.hitLimit && isUnanswered(verdict)) tally.notice('cutOff', head.line);
  if (typeof reply.output !== 'string') return;
  if (reply.output.includes(UNDECODED)) tally.notice('undecodedOutput', head.line);
  if (reply.extraction) return;
  const { answer } = extractAnswer(reply.output, parsed);
  if (answer.length === lengthOf(runs) && answer === joinRuns(runs)) tally.notice('acceptedIfExtracted', head.line);
}
