import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { type IncomingMessage, type ServerResponse, request as send } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { APIGatewayProxyStructuredResultV2 as Result } from 'aws-lambda';
import type { BatchView } from '../batch/engine/view.js';
import type { REPLY_SCHEMAS } from '../http/reply-schemas.js';
import type { TypeOf } from '../support/schema.js';
import { OFFLINE_ENVIRONMENT } from './offline.js';

export const LINK_PREFIX = '/files';
const METHOD_OF: Readonly<Record<string, string>> = { GetObject: 'GET', PutObject: 'PUT' };
/** Any other header could make the store copy or change another object. */
const PASSED_HEADERS = ['content-length', 'range'];

/**
 * Stands in for S3's presigned URLs, whose signatures the local store does not check. A link is served on the
 * server's own port, and opens one object by one method until it expires. Its secret outlives a restart.
 */
export class Links {
  private readonly secret: Buffer;

  /** `storeOf` gives the S3 endpoint of a function, since a link acts in the name of the function that made it. */
  constructor(
    folder: string,
    private readonly storeOf: (functionName: string) => string,
  ) {
    const file = join(folder, 'link-secret');
    if (!statSync(file, { throwIfNoEntry: false })?.size) writeFileSync(file, randomBytes(32), { mode: 0o600 });
    this.secret = readFileSync(file);
  }

  /** A function's reply, with a link in place of each presigned URL. Only the API's own fields are looked at, never users' text. */
  replaceIn(result: Result, signer: string, origin: string): Result {
    const store = `${this.storeOf(signer)}/`;
    const replaced = (value: unknown): string | undefined =>
      typeof value === 'string' && value.startsWith(store) ? origin + this.linkTo(new URL(value), signer) : undefined;

    const location = replaced(result.headers?.location);
    if (location) return { ...result, headers: { ...result.headers, location } };
    if (result.headers?.['content-type'] !== 'application/json' || !result.body?.includes(store)) return result;
    const json: Partial<Pick<BatchView, 'resultsUrl'> & TypeOf<typeof REPLY_SCHEMAS.Upload>> = JSON.parse(result.body);
    return {
      ...result,
      body: `${JSON.stringify({ ...json, url: replaced(json.url), resultsUrl: replaced(json.resultsUrl) })}\n`,
    };
  }

  /** False, with nothing sent, if the request is not what a live link allows. */
  serve(request: IncomingMessage, response: ServerResponse): boolean {
    const { method = '', url = '' } = request;
    const [, signed = '', signature = ''] = /^(.*)&signature=([0-9a-f]{64})$/.exec(url) ?? [];
    if (signature === '' || !timingSafeEqual(Buffer.from(signature), Buffer.from(this.sign(method, signed))))
      return false;
    const { pathname, searchParams } = new URL(signed.slice(LINK_PREFIX.length), 'http://link');
    if (Number(searchParams.get('expires')) < Date.now()) return false;

    const headers = Object.fromEntries(
      Object.entries(request.headers).filter(([name]) => PASSED_HEADERS.includes(name)),
    );
    const target = `${this.storeOf(String(searchParams.get('signer')))}${pathname}?key=${OFFLINE_ENVIRONMENT.AWS_ACCESS_KEY_ID}`;
    const disposition = searchParams.get('disposition');
    const forwarded = send(target, { method, headers, agent: false }, (reply) => {
      const { connection: _, ...kept } = reply.headers;
      response.writeHead(reply.statusCode ?? 502, {
        ...kept,
        'x-content-type-options': 'nosniff',
        ...(disposition && { 'content-disposition': disposition }),
      });
      pipeline(reply, response).catch(() => {}); // The client has left.
    });
    forwarded.on('error', () => response.destroy());
    pipeline(request, forwarded).catch(() => response.destroy());
    return true;
  }

  private linkTo({ pathname, searchParams }: URL, signer: string): string {
    const expires = String(Date.now() + 1000 * Number(searchParams.get('X-Amz-Expires')));
    const disposition = searchParams.get('response-content-disposition');
    const signed = `${LINK_PREFIX}${pathname}?${new URLSearchParams({ expires, signer, ...(disposition && { disposition }) })}`;
    return `${signed}&signature=${this.sign(METHOD_OF[String(searchParams.get('x-id'))], signed)}`;
  }

  private sign(method: string, link: string): string {
    return createHmac('sha256', this.secret).update(`${method} ${link}`).digest('hex');
  }
}
