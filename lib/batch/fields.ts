import { PROBLEMS } from '../problems/registry.js';
import { invalid, type KmovesError } from '../support/errors.js';
import { MAX_NAME_BYTES } from '../support/limits.js';
import { MAY_BE_ROUNDED } from '../support/schema.js';
import { exceedsBytes, UNDECODED } from '../support/strings.js';
import { quote } from '../support/wording.js';

/** The fields that can hold a case's string. */
export const TEXT_FIELDS: readonly string[] = ['input', ...PROBLEMS.map(({ field }) => field)];

/** All that says what a row's case is. */
export const CASE_FIELDS: readonly string[] = ['problem', 'rule', 'strict', 'n', 'k', ...TEXT_FIELDS];

/** The fields that name a row, in any text that its owner likes. */
export const LABEL_FIELDS: readonly string[] = ['id', 'custom_id', 'group'];

const REPLY_FIELDS = ['output', 'error', 'finish_reason'];

export type Fields = Readonly<Record<string, unknown>>;

export const ROW_FIELDS: ReadonlySet<string> = new Set([...LABEL_FIELDS, ...REPLY_FIELDS, ...CASE_FIELDS]);

/** For each field that the option `fields` names, its column or dotted path. */
export type FieldPaths = ReadonlyMap<string, string>;
export const NO_PATHS: FieldPaths = new Map();

/** Reads `output:resps.0.0,group:model`. */
export function parseFieldPaths(text: string | undefined): FieldPaths {
  const paths = new Map<string, string>();
  for (const entry of text?.split(',') ?? []) {
    const [, field = '', path] = /^\s*([^:]*?)\s*:\s*(\S.*?)\s*$/s.exec(entry) ?? [];
    if (path === undefined)
      throw invalid(`fields must be FIELD:PATH pairs such as output:resps.0.0, but has ${quote(entry)}`);
    if (!ROW_FIELDS.has(field)) {
      throw invalid(
        `fields names the unknown field ${quote(field)}; before the colon comes one of ${[...ROW_FIELDS].join(', ')}`,
      );
    }
    if (paths.has(field)) throw invalid(`fields names ${field} twice`);
    paths.set(field, path);
  }
  return paths;
}

/** A key that has dots in it is tried before the path. */
export function valueAt(record: Fields, path: string): unknown {
  let value: unknown = record;
  for (const key of Object.hasOwn(record, path) ? [path] : path.split('.')) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

export const SAVE_AS_UTF8 =
  'save the file as UTF-8 ("CSV UTF-8" in Excel), and over HTTP send it as application/octet-stream';

export type Label = string | number | null;

/** An id or a group, or why it cannot be one. */
export function readLabel(name: string, value: unknown): Label | KmovesError {
  if (value == null) return null;
  if (typeof value === 'number')
    return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : invalid(`${name} ${MAY_BE_ROUNDED}`);
  if (typeof value !== 'string') return invalid(`${name} must be a string or a number, but is ${quote(value)}`);
  if (value.includes(UNDECODED)) {
    // Two names that differ only in such bytes would become one.
    return invalid(`${name} has bytes that could not be decoded: ${quote(value)}; ${SAVE_AS_UTF8}`);
  }
  return exceedsBytes(value, MAX_NAME_BYTES)
    ? invalid(`${name} is over ${MAX_NAME_BYTES} bytes: ${quote(value)}`)
    : value;
}
