import * as v from 'valibot';
import { type Case, endOfSymbols } from '../cases/case.js';
import { caseEntries, caseFromFields } from '../cases/read.js';
import { type Extraction, extractionFor, type OutputField, outputSchema } from '../judge/submission.js';
import type { Problem } from '../problems/problem.js';
import { namedRules } from '../problems/registry.js';
import { decode } from '../support/decode.js';
import { invalid } from '../support/errors.js';
import { looksLikeJson, parseJson } from '../support/json.js';
import { checkFields, described, jsonSwitch, querySwitch, readQuery } from '../support/schema.js';
import type { Request } from './route.js';

const EXTRACT = 'true takes the answer from prose';
const MARKED = 'true takes only a marked answer from prose';

/** Reads a problem's requests. The OpenAPI document is made from the same schemas. */
export function requestReader(problem: Problem) {
  const rules = namedRules(problem);
  const ruleEntry: v.ObjectEntries =
    rules.length > 0 ? { rule: v.optional(described(v.picklist(rules), `one of ${rules.join(', ')}`)) } : {};
  const entries = { ...caseEntries(problem), cache: jsonSwitch('false skips the cache') };
  const query = {
    ...ruleEntry,
    strict: querySwitch("true applies the contest's own limits"),
    cache: querySwitch('false skips the cache'),
  };
  const checkEntries = { output: outputSchema, extract: jsonSwitch(EXTRACT), marked: jsonSwitch(MARKED) };
  const schemas = {
    query: v.strictObject(query),
    checkQuery: v.strictObject({ ...query, extract: querySwitch(EXTRACT), marked: querySwitch(MARKED) }),
    case: v.strictObject(entries),
    checkedCase: v.strictObject({ ...entries, ...checkEntries }),
  };

  function readCase(request: Request): { parsed: Case; useCache: boolean } {
    const query = readQuery(schemas.query, request.query);
    const text = decode(request.body);
    const isJson = looksLikeJson(text);
    const isForm = request.headers['content-type']?.startsWith('application/x-www-form-urlencoded');
    if (!isJson && isForm) refuseStrippedNewline(problem, text);
    const fields = checkFields(schemas.case, isJson ? parseJson(text) : { input: text });
    const useCache = query.cache !== false && fields.cache !== false;
    return { parsed: caseFromFields(problem, fields, query), useCache };
  }

  function readCheck(request: Request): { parsed: Case; output: OutputField; extraction?: Extraction } {
    const query = readQuery(schemas.checkQuery, request.query);
    const text = decode(request.body);
    if (!looksLikeJson(text))
      throw invalid('check takes JSON: a case and its "output", such as {"input": "<contest text>", "output": "..."}');
    const fields = checkFields(schemas.checkedCase, parseJson(text));
    const flags = { extract: query.extract || fields.extract, marked: query.marked || fields.marked };
    return { parsed: caseFromFields(problem, fields, query), output: fields.output, extraction: extractionFor(flags) };
  }

  return { schemas, readCase, readCheck };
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
