import { joinRuns } from '../answers/runs.js';
import { formatContestText } from '../cases/contest-text.js';
import type { Problem } from '../problems/problem.js';
import { namedRules, PROBLEMS } from '../problems/registry.js';
import { KmovesError } from '../support/errors.js';
import { MAX_K, MAX_N } from '../support/limits.js';
import { quote } from '../support/wording.js';
import { BATCH_OPERATIONS } from './batch-routes.js';
import { openApiDocument } from './openapi.js';
import { type Operation, route } from './operation.js';
import { problemOperations } from './problem-routes.js';
import type { ProblemListing } from './reply-schemas.js';
import { errorReply, json, pathMatcher, type Reply, type Request, type Route } from './route.js';

const PROBLEM_LISTINGS: readonly ProblemListing[] = PROBLEMS.map(listing);

const LIST_PROBLEMS = {
  id: 'list-problems',
  method: 'GET',
  path: '/v1/problems',
  summary: 'Lists the problems.',
  status: 200,
  reply: 'Problems',
} satisfies Operation;

export const OPERATIONS: readonly Operation[] = [
  LIST_PROBLEMS,
  ...PROBLEMS.flatMap((problem) => Object.values(problemOperations(problem))),
  ...Object.values(BATCH_OPERATIONS),
];

export function siteRoutes(playground: Reply): Route[] {
  return [
    { method: 'GET', path: '/', handle: () => playground },
    { method: 'GET', path: '/openapi.json', handle: () => json(openApiDocument(OPERATIONS)) },
    route(LIST_PROBLEMS, () => ({ json: { problems: PROBLEM_LISTINGS } })),
    { method: 'ANY', path: '/v1/{path+}', handle: noSuchRoute },
  ];
}

function listing(problem: Problem): ProblemListing {
  const { name, title, description, field, alphabet, rules, ruleNotes = {} } = problem;
  return {
    name,
    title,
    description,
    field,
    alphabet: alphabet.symbols,
    rules: namedRules(problem),
    ruleNotes,
    defaultRule: rules[0],
    limits: { n: MAX_N, k: MAX_K },
    contestLimits: rules.map((rule) => {
      const { maxN, maxK, leadingZero } = problem.contest(rule);
      return { rule, n: maxN, k: maxK, leadingZero };
    }),
    samples: problem.samples.flatMap(({ text, k }) =>
      rules.map((rule) => ({
        input: formatContestText({ problem, rule, text, k }, true),
        rule,
        answer: joinRuns(problem.solve(text, k, rule).runs),
      })),
    ),
  };
}

/** The gateway would say only "Not Found". This names the right method, or the routes that exist. */
function noSuchRoute({ method, path }: Request): Reply {
  const allow = OPERATIONS.filter((operation) => pathMatcher(operation.path)(path))
    .map((operation) => operation.method)
    .join(', ');
  if (allow)
    return errorReply(new KmovesError('method_not_allowed', `this route takes ${allow}, not ${method}`), { allow });
  const names = PROBLEMS.map(({ name }) => name).join(', ');
  const help = `the problems are ${names}, each with /solve, /check and /explain; /openapi.json lists every route`;
  throw new KmovesError('not_found', `no route for ${quote(path.slice('/v1/'.length))}; ${help}`);
}
