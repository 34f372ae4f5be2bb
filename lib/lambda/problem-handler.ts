import { answerCache } from '../aws/answer-cache.js';
import { dynamoClient } from '../aws/dynamodb.js';
import { problemRoutes } from '../http/problem-routes.js';
import type { Problem } from '../problems/problem.js';
import { type HttpHandler, httpHandler } from './http-handler.js';
import { setting } from './setting.js';
import { telemetry } from './telemetry.js';

export function problemHandler(problem: Problem): HttpHandler {
  const cache = answerCache(dynamoClient(), setting('CACHE_TABLE'), telemetry);
  return httpHandler(problemRoutes(problem, cache, telemetry));
}
