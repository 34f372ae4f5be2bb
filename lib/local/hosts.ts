import type { IncomingHttpHeaders } from 'node:http';
import { invalid } from '../support/errors.js';
import { quote } from '../support/wording.js';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

const urlOf = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);

/** The names in `KMOVES_HOSTS`. Each may be written with a port or as a URL. */
export function parseHosts(setting = ''): string[] {
  return (setting.match(/[^\s,]+/g) ?? []).map((entry) => {
    const name = urlOf(entry.includes('://') ? entry : `http://${entry}`)?.hostname;
    if (name && !name.includes('*')) return name;
    throw invalid(`KMOVES_HOSTS must be host names with commas between them, but has ${quote(entry)}`);
  });
}

/**
 * Why a server without keys must refuse a request, if it must. Any web page can send requests to a loopback port,
 * and one whose own name resolves to 127.0.0.1 can also read the replies.
 */
export function whyForeign({ host = '', origin }: IncomingHttpHeaders, hosts: readonly string[]): string | undefined {
  const own = urlOf(`http://${host}`);
  if (!own || ![...LOOPBACK, ...hosts].includes(own.hostname))
    return `The host ${quote(host)} is not this server's: set KMOVES_HOSTS to allow it, or KMOVES_API_KEYS to use keys`;
  if (origin === undefined) return undefined;
  const page = urlOf(origin);
  const isOwnPage =
    page && (hosts.includes(page.hostname) || (LOOPBACK.includes(page.hostname) && page.port === own.port));
  return isOwnPage
    ? undefined
    : `A page from ${quote(origin)} may not call this server: add its origin to KMOVES_ORIGINS`;
}
