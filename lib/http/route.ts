import { match } from 'path-to-regexp';
import { type ErrorCode, failureOf, type KmovesError } from '../support/errors.js';

export interface Caller {
  readonly owner: string;
  /** Only the local server without keys sets this. */
  readonly seesAll: boolean;
}

export interface Request {
  readonly method: string;
  readonly path: string;
  readonly query: string;
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly body: Buffer;
  /** The gateway read the body as UTF-8, as it does for a text type, so any other bytes are lost. */
  readonly wasDecoded?: boolean;
  readonly caller?: Caller;
}

export interface Reply {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | Buffer;
}

export type PathParams = Readonly<Record<string, string>>;

export interface Route {
  readonly method: string;
  /** In API Gateway's notation: `{name}` is one segment, and `{name+}` is the rest. */
  readonly path: string;
  handle(request: Request, params: PathParams): Reply | Promise<Reply>;
}

export type PathMatcher = (path: string) => PathParams | undefined;

/** Matches a path in API Gateway's notation, and gives its parameters undecoded. */
export function pathMatcher(template: string): PathMatcher {
  const pattern = template.replace(/\{(\w+)\+\}/g, '*$1').replace(/\{(\w+)\}/g, ':$1');
  const matches = match<Record<string, string>>(pattern, { decode: false, sensitive: true, trailing: false });
  return (path) => {
    const found = matches(path);
    return found ? found.params : undefined;
  };
}

const STATUS_OF: Readonly<Record<ErrorCode, number>> = {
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
