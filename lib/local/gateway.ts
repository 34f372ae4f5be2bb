import { type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { APIGatewayProxyStructuredResultV2 as Result } from 'aws-lambda';
import { type Caller, pathMatcher } from '../http/route.js';
import type { FunctionHost } from './function-host.js';
import { whyForeign } from './hosts.js';
import { LINK_PREFIX, type Links } from './links.js';
import type { Service } from './service.js';

const MAX_GATEWAY_BYTES = 10 * 1024 * 1024;
const MAX_LAMBDA_REPLY_BYTES = 6 * 1024 * 1024;
const EVERYONE: Caller = { owner: 'local', seesAll: true };

export interface GatewayOptions {
  /** Undefined when no keys are set: then all is open. */
  readonly authorizer?: FunctionHost;
  readonly isPublic: boolean;
  /** The names, besides loopback's, that it serves when it has no keys. */
  readonly hostNames: readonly string[];
  /** The origins of other sites' pages that may call it. */
  readonly origins: readonly string[];
  readonly cors: Service['cors'];
  readonly links: Links;
}

export type Gateway = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** What API Gateway does for the routes of serverless.yml, with its limits and its own replies. */
export function createGateway(
  hosts: readonly FunctionHost[],
  { authorizer, isPublic, hostNames, origins, cors, links }: GatewayOptions,
): Gateway {
  const routes = hosts
    .flatMap((host) => host.spec.routes.map((route) => ({ ...route, host, matches: pathMatcher(route.path) })))
    .sort((a, b) => Number(a.path.endsWith('+}')) - Number(b.path.endsWith('+}')));

  async function answer(request: IncomingMessage): Promise<Result> {
    const { method = '', url = '', headers } = request;
    const [, rawPath, rawQueryString] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
    const body = await readBody(request);
    if (!body) return ownReply(413, 'Request Entity Too Large');
    const route = routes.find((each) => each.method === method && each.matches(rawPath));
    if (!route) return ownReply(404);

    let caller: Partial<Caller> | undefined = authorizer ? undefined : EVERYONE;
    if (authorizer && (route.access === 'key' || (route.access === 'problem' && !isPublic))) {
      if (!headers.authorization) return ownReply(401);
      const decision = (await authorizer.invoke({ headers })) as { isAuthorized: boolean; context?: Partial<Caller> };
      if (!decision.isAuthorized) return ownReply(403);
      caller = decision.context;
    }
    const result = (await route.host.invoke({
      version: '2.0',
      routeKey: `${route.method} ${route.path}`,
      rawPath,
      rawQueryString,
      headers,
      requestContext: { http: { method, path: rawPath }, authorizer: { lambda: caller } },
      body: body.toString('base64'),
      isBase64Encoded: true,
    })) as Result;
    if ((result.body?.length ?? 0) > MAX_LAMBDA_REPLY_BYTES) return ownReply(500);
    const scheme = headers['x-forwarded-proto'] === 'https' ? 'https' : 'http'; // A tunnel says so.
    return links.replaceIn(result, route.host.spec.name, `${scheme}://${headers.host}`);
  }

  return async (request, response) => {
    const { host, origin = '' } = request.headers;
    const isListed = origins.includes(origin);
    if (isListed) {
      response.setHeader('access-control-allow-origin', origin);
      response.setHeader('access-control-allow-methods', cors.AllowMethods.join());
      response.setHeader('access-control-allow-headers', cors.AllowHeaders.join());
      response.setHeader('access-control-expose-headers', cors.ExposeHeaders.join());
    }
    const foreign = authorizer ? undefined : whyForeign(isListed ? { host } : request.headers, hostNames);
    if (foreign) reply(response, ownReply(403, foreign));
    else if (isListed && request.method === 'OPTIONS') reply(response, { statusCode: 204 });
    else if (!request.url?.startsWith(`${LINK_PREFIX}/`))
      reply(response, await answer(request).catch(() => ownReply(500)));
    else if (!links.serve(request, response))
      reply(response, ownReply(403, 'The link has expired, or is for another file or method'));
  };
}

function reply(response: ServerResponse, { statusCode = 200, headers, body = '', isBase64Encoded }: Result): void {
  response.statusCode = statusCode;
  for (const [name, value] of Object.entries(headers ?? {})) response.setHeader(name, String(value));
  response.end(body, isBase64Encoded ? 'base64' : 'utf8');
}

function ownReply(statusCode: number, message = STATUS_CODES[statusCode]): Result {
  return { statusCode, headers: { 'content-type': 'application/json' }, body: JSON.stringify({ message }) };
}

/** Undefined if the body is too large. It is read to its end even so, or the client would not see the refusal. */
async function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of request) {
    size += piece.length;
    if (size <= MAX_GATEWAY_BYTES) pieces.push(piece);
  }
  return size <= MAX_GATEWAY_BYTES ? Buffer.concat(pieces) : undefined;
}
