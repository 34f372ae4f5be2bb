import { type AnswerCache, answerThrough, cacheKey } from '../core/cache.js';
import { checkOutput } from '../core/check.js';
import { explainCase } from '../core/explain.js';
import type { OutputField } from '../core/fields.js';
import { solutionOf } from '../core/solution.js';
import type { Telemetry } from '../core/telemetry.js';
import type { Problem } from '../problems/problem.js';
import { caseSchemas, readCaseRequest } from './case-request.js';
import { plainAnswer, wantsPlainText } from './plain-answer.js';
import { json } from './replies.js';
import type { Reply, Request, Route } from './route.js';

export function problemRoutes(problem: Problem, cache: AnswerCache, telemetry: Telemetry): Route[] {
  const schemas = caseSchemas(problem);

  async function solve(request: Request): Promise<Reply> {
    const { parsed, useCache } = readCaseRequest(problem, schemas, request);
    const key = cacheKey(parsed);
    const { answer, status } = await answerThrough(useCache ? cache : undefined, key, parsed);
    telemetry.count(`cache_${status}`);
    if (wantsPlainText(request))
      return plainAnswer(request, answer.runs, { 'kmoves-key': key, 'kmoves-cache': status });
    return json({ ...solutionOf(parsed, answer), key, cache: status });
  }

  function check(request: Request): Reply {
    const { parsed, fields } = readCaseRequest(problem, schemas, request, true);
    const verdict = checkOutput(parsed, fields.output as OutputField);
    telemetry.count(`verdict_${verdict.verdict}`);
    return json(verdict);
  }

  function explain(request: Request): Reply {
    return json(explainCase(readCaseRequest(problem, schemas, request).parsed));
  }

  return Object.entries({ solve, check, explain }).map(([action, handle]) => ({
    method: 'POST',
    path: `/v1/${problem.name}/${action}`,
    handle,
  }));
}
