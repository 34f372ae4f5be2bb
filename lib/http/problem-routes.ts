import { type AnswerCache, answerThrough, cacheKey } from '../answers/cache.js';
import { explainCase } from '../answers/explanation.js';
import { solutionOf } from '../answers/solution.js';
import type { Problem } from '../problems/problem.js';
import type { Telemetry } from '../support/telemetry.js';
import { requestReader } from './case-request.js';
import { type Operation, route } from './operation.js';
import { plainAnswer, wantsPlainText } from './plain-answer.js';
import type { Route } from './route.js';

export function problemOperations(problem: Problem, schemas = requestReader(problem).schemas) {
  const anyCase = { json: schemas.case, text: `Contest text: n, k and ${problem.field}, split by whitespace.` };
  const common = (action: string): Omit<Operation, 'summary' | 'reply' | 'plainReply'> => ({
    id: `${action}-${problem.name}`,
    method: 'POST',
    path: `/v1/${problem.name}/${action}`,
    query: schemas.query,
    body: anyCase,
    status: 200,
    errors: [400, 413],
  });
  return {
    solve: {
      ...common('solve'),
      summary: problem.description,
      reply: 'Solution',
      plainReply: 'The bare answer and a newline. A very long one comes only as gzip.',
      errors: [400, 406, 413],
    },
    check: {
      ...common('check'),
      summary: 'Judges an output.',
      query: schemas.checkQuery,
      body: { json: schemas.checkedCase },
      reply: 'Verdict',
    },
    explain: { ...common('explain'), summary: 'Solves a small case, move by move.', reply: 'Explanation' },
  } satisfies Record<string, Operation>;
}

export function problemRoutes(problem: Problem, cache: AnswerCache, telemetry: Telemetry): Route[] {
  const { schemas, readCase, readCheck } = requestReader(problem);
  const operations = problemOperations(problem, schemas);
  return [
    route(operations.solve, async (request) => {
      const { parsed, useCache } = readCase(request);
      const key = cacheKey(parsed);
      const { answer, status } = await answerThrough(useCache ? cache : undefined, key, parsed);
      telemetry.count(`cache_${status}`);
      if (!wantsPlainText(request)) return { json: { ...solutionOf(parsed, answer), key, cache: status } };
      return plainAnswer(request, answer.runs, { 'kmoves-key': key, 'kmoves-cache': status });
    }),
    route(operations.check, async (request) => {
      const { checkReply } = await import('../judge/check.js'); // A cold start that only solves never loads it.
      const { parsed, output, extraction } = readCheck(request);
      const verdict = checkReply(parsed, output, extraction);
      telemetry.count(`verdict_${verdict.verdict}`);
      return { json: verdict };
    }),
    route(operations.explain, (request) => ({ json: explainCase(readCase(request).parsed) })),
  ];
}
