import Ajv from 'ajv/dist/2020.js';
import { expect } from 'vitest';
import { pathMatcher } from '../../lib/http/route.js';

/** Objects are closed, so that a field that the document does not know fails too. */
function closed(node) {
  if (Array.isArray(node)) return node.map(closed);
  if (node?.constructor !== Object) return node;
  const copy = Object.fromEntries(Object.entries(node).map(([name, value]) => [name, closed(value)]));
  return copy.type === 'object' ? { additionalProperties: false, ...copy } : copy;
}

/** Holds replies against an OpenAPI document, and notes which operations have answered with success. */
export function replyChecker(document) {
  const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(closed(document), 'api');
  const succeeded = new Set();

  function check(method, target, { status, json, headers }) {
    const path = Object.keys(document.paths).find((template) => pathMatcher(template)(target.split('?')[0]));
    const operation = document.paths[path]?.[method.toLowerCase()];
    if (!operation) return;
    expect(Object.keys(operation.responses), `${method} ${path}`).toContain(String(status));
    if (status < 400) succeeded.add(operation.operationId);
    const type = headers.get('content-type')?.split(';')[0];
    if (type) expect(Object.keys(operation.responses[status].content)).toContain(type);
    if (json === undefined) return;
    const pointer = ['paths', path, method.toLowerCase(), 'responses', status, 'content', type, 'schema'];
    const validate = ajv.getSchema(
      `api#/${pointer.map((part) => encodeURIComponent(String(part).replaceAll('/', '~1'))).join('/')}`,
    );
    expect(validate(json) ? [] : validate.errors).toEqual([]);
  }
  return { check, succeeded };
}
