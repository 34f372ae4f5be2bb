import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { ExponentialBackoff, handleType, noJitterGenerator, retry } from 'cockatiel';
import { invalid, KmovesError } from '../../support/errors.js';
import { printable, quote } from '../../support/wording.js';

const RETRIES = 5;
const SILENCE_MS = 60_000;

export interface Call {
  readonly method: string;
  readonly url: URL;
  readonly headers?: Readonly<Record<string, string | number>>;
  /** Called again for each attempt. */
  readonly body?: () => AsyncIterable<Uint8Array>;
}

/** `fetch` would keep a whole upload in memory, in case of a redirect. */
function sendOnce({ method, url, headers, body }: Call): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const request = (url.protocol === 'https:' ? secureRequest : plainRequest)(url, { method, headers }, resolve);
    request.on('error', reject).setTimeout(SILENCE_MS, () => request.destroy(new Error('no reply for a minute')));
    if (body) pipeline(body(), request).catch(reject);
    else request.end();
  });
}

/** The network, a throttle or the server failed, so another attempt may work. */
class PassingFault extends KmovesError {}

/** Requires: repeating the call is harmless. */
export function send(call: Call, retries = RETRIES): Promise<IncomingMessage> {
  const backoff = new ExponentialBackoff({ initialDelay: 500, generator: noJitterGenerator });
  return retry(handleType(PassingFault), { maxAttempts: retries, backoff }).execute(async () => {
    const reply = await sendOnce(call).catch(({ code, message }: NodeJS.ErrnoException) => {
      throw new PassingFault('invalid_input', `${call.url.origin} cannot be reached: ${code ?? message}`);
    });
    const { statusCode = 500 } = reply;
    if (statusCode < 300) return reply;
    const Refusal = statusCode >= 500 || statusCode === 429 ? PassingFault : KmovesError;
    throw new Refusal('invalid_input', `${call.url.origin} ${await describeRefusal(reply)}`);
  });
}

async function describeRefusal(reply: IncomingMessage): Promise<string> {
  const body = await text(reply);
  if (reply.statusCode === 401) return 'needs a key: set KMOVES_API_KEY';
  const message = /"message":\s*"((?:[^"\\]|\\.){1,400})"/.exec(body)?.[1].replaceAll('\\"', '"');
  if (reply.statusCode === 403 && message) return 'refused the key in KMOVES_API_KEY';
  return `answered ${reply.statusCode}: ${message ? printable(message) : quote(body)}`;
}

/** A deployment's API. */
export class Api {
  private readonly base: URL;
  private hasAnswered = false;

  constructor(
    url: string,
    private readonly key: string | undefined,
  ) {
    if (!/^https?:\/\//.test(url) || !URL.canParse(url))
      throw invalid(`--url must start with https:// or http://, but is ${quote(url)}`);
    if (key && !/^[!-~]+$/.test(key)) throw invalid('KMOVES_API_KEY has a space or another character that no key has');
    this.base = new URL(url.replace(/(\/v1)?\/*$/, '/'));
  }

  async call<Result>(method: string, path: string, extra: Call['headers'] = {}): Promise<Result> {
    const headers = { ...extra, ...(this.key && { authorization: `Bearer ${this.key}` }) };
    // A server that has never answered is more likely a wrong URL than a passing fault.
    const reply = await send({ method, url: new URL(path, this.base), headers }, this.hasAnswered ? RETRIES : 1);
    this.hasAnswered = true;
    try {
      return JSON.parse(await text(reply));
    } catch {
      throw invalid(`${this.base.origin} did not answer as a kmoves deployment does`);
    }
  }
}
