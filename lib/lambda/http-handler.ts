import type { APIGatewayProxyEventV2WithLambdaAuthorizer, APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import { createApp } from '../http/app.js';
import type { Caller, Route } from '../http/route.js';
import { type Handler, observed, telemetry } from './telemetry.js';

export type HttpEvent = APIGatewayProxyEventV2WithLambdaAuthorizer<Partial<Caller> | null>;
export type HttpHandler = Handler<HttpEvent, APIGatewayProxyStructuredResultV2>;

/** Serves routes behind an API Gateway HTTP API, payload version 2. */
export function httpHandler(routes: readonly Route[]): HttpHandler {
  const app = createApp(routes, telemetry);
  return observed(async (event, context) => {
    const { http, authorizer } = event.requestContext;
    const { owner, seesAll } = authorizer?.lambda ?? {};
    const { status, headers, body } = await app({
      method: http.method,
      path: event.rawPath,
      query: event.rawQueryString ?? '',
      headers: event.headers ?? {},
      body: Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8'),
      wasDecoded: !event.isBase64Encoded,
      caller: owner ? { owner, seesAll: seesAll === true } : undefined,
    });
    const isBase64Encoded = typeof body !== 'string';
    return {
      statusCode: status,
      headers: { ...headers, 'kmoves-request-id': context?.awsRequestId },
      body: isBase64Encoded ? body.toString('base64') : body,
      isBase64Encoded,
    };
  });
}
