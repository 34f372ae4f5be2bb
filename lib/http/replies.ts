import { type ErrorCode, failureOf, type KmovesError } from '../core/errors.js';
import type { Reply } from './route.js';

export const STATUS_OF: Readonly<Record<ErrorCode, number>> = {
  invalid_input: 400,
  unauthorized: 401,
  not_found: 404,
  method_not_allowed: 405,
  not_acceptable: 406,
  conflict: 409,
  not_completed: 409,
  source_changed: 409,
  too_large: 413,
  judge_error: 500,
  internal_error: 500,
};

export function json(value: unknown, status = 200, headers: Reply['headers'] = {}): Reply {
  return { status, headers: { 'content-type': 'application/json', ...headers }, body: `${JSON.stringify(value)}\n` };
}

export function errorReply(error: KmovesError, headers?: Reply['headers']): Reply {
  return json({ error: failureOf(error) }, STATUS_OF[error.code], headers);
}
