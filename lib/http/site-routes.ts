import { formatContestText } from '../core/contest-text.js';
import { KmovesError } from '../core/errors.js';
import { MAX_K, MAX_N } from '../core/limits.js';
import { namedRules, PROBLEMS } from '../core/registry.js';
import { joinRuns } from '../core/runs.js';
import { quote } from '../core/wording.js';
import type { Problem } from '../problems/problem.js';
import { openApiDocument } from './openapi.js';
import { OPERATIONS } from './operations.js';
import { pathMatcher } from './paths.js';
import { errorReply, json } from './replies.js';
import type { ProblemListing } from './reply-schemas.js';
import type { Reply, Request, Route } from './route.js';

export const PROBLEM_LISTINGS: readonly ProblemListing[] = PROBLEMS.map(listing);

export function siteRoutes(playground: Reply): Route[] {
  return [
    { method: 'GET', path: '/', handle: () => playground },
    { method: 'GET', path: '/openapi.json', handle: () => json(openApiDocument()) },
    { method: 'GET', path: '/v1/problems', handle: () => json({ problems: PROBLEM_LISTINGS }) },
    { method: 'ANY', path: '/v1/{path+}', handle: noSuchRoute },
  ];
}

function listing(problem: Problem): ProblemListing {
  const { name, title, description, field, alphabet, rules, ruleNotes = {}, picture } = problem;
  return {
    name,
    title,
    description,
    field,
    alphabet: alphabet.symbols,
    rules: namedRules(problem),
    ruleNotes,
    picture,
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

/** Says more than the gateway's bare "Not Found". */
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
