import * as v from 'valibot';
import { endOfSymbols } from '../core/alphabet.js';
import type { Case } from '../core/case.js';
import { decode } from '../core/decode.js';
import { invalid } from '../core/errors.js';
import {
  caseEntries,
  checkFields,
  described,
  type Fields,
  type FieldsSchema,
  optional,
  outputSchema,
} from '../core/fields.js';
import { looksLikeJson, parseJson } from '../core/json.js';
import { flag, flagValue, readQuery } from '../core/query.js';
import { caseFromFields } from '../core/read-case.js';
import { namedRules } from '../core/registry.js';
import type { Problem } from '../problems/problem.js';
import type { Request } from './route.js';

export interface CaseSchemas {
  readonly query: FieldsSchema;
  readonly case: FieldsSchema;
  readonly checkedCase: FieldsSchema;
}

/** These validate the requests, and the OpenAPI document is made from them. */
export function caseSchemas(problem: Problem): CaseSchemas {
  const rules = namedRules(problem);
  const ruleEntry: v.ObjectEntries =
    rules.length > 0 ? { rule: described(v.optional(v.picklist(rules)), `one of ${rules.join(', ')}`) } : {};
  const entries = { ...caseEntries(problem), cache: optional(v.boolean(), 'true or false (false skips the cache)') };
  return {
    query: v.strictObject({
      ...ruleEntry,
      strict: flag("true applies the contest's own limits"),
      cache: flag('false skips the cache'),
    }),
    case: v.strictObject(entries),
    checkedCase: v.strictObject({ ...entries, output: outputSchema }),
  };
}

export interface CaseRequest {
  readonly parsed: Case;
  readonly fields: Fields;
  readonly useCache: boolean;
}

export function readCaseRequest(
  problem: Problem,
  schemas: CaseSchemas,
  request: Request,
  withOutput = false,
): CaseRequest {
  const query = readQuery(schemas.query, request.query);
  const text = decode(request.body);
  let fields: Fields = { input: text };
  if (looksLikeJson(text)) {
    fields = checkFields(withOutput ? schemas.checkedCase : schemas.case, parseJson(text));
  } else if (withOutput) {
    throw invalid('check takes JSON: a case and its "output", such as {"input": "<contest text>", "output": "..."}');
  } else if (request.headers['content-type']?.startsWith('application/x-www-form-urlencoded')) {
    refuseStrippedNewline(problem, text);
  }
  const parsed = caseFromFields(problem, fields, { rule: query.rule, strict: flagValue(query.strict) });
  return { parsed, fields, useCache: flagValue(query.cache) !== false && fields.cache !== false };
}

/** `curl -d @file` sends `1 3⏎1` as `1 31`, which under `segments` is a valid, different case. */
function refuseStrippedNewline(problem: Problem, text: string): void {
  const [, n, joined] = (!/[\r\n]/.test(text) && /^(\d+)\s+(\S+)$/.exec(text.trim())) || [];
  const split = joined === undefined || Number(n) === 0 ? 0 : joined.length - Number(n);
  if (split <= 0 || !/^\d+$/.test(joined.slice(0, split))) return;
  if (endOfSymbols(problem.alphabet, joined, split) < joined.length) return;
  throw invalid(
    `found two tokens, which may be "n k" and ${problem.field} with the newline stripped by curl -d; send the file with --data-binary, or, if two tokens are meant, add -H 'Content-Type: text/plain'`,
  );
}
