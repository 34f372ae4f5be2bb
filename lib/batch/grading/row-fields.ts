import { invalid } from '../../support/errors.js';
import { isRecord, parsePythonJson } from '../../support/json.js';
import { quote } from '../../support/wording.js';
import { type FieldPaths, type Fields, ROW_FIELDS, TEXT_FIELDS, valueAt } from '../fields.js';
import type { RawRow } from '../read/raw-row.js';
import { fieldsOfCells } from './cells.js';
import { type ProviderLine, readProviderLine } from './providers.js';

/** A row's fields under kmoves's own names, wherever its file had them. */
export interface RowFields {
  readonly fields: Fields;
  /** The names that were not read. */
  readonly ignored: readonly string[];
  /** The fields that were found where the option `fields` says. */
  readonly located: readonly string[];
  readonly provider?: ProviderLine;
  /** The provider's model, unless the option `fields` says where else the group is. */
  readonly model?: unknown;
  /** The case that was joined to the row. */
  readonly joined?: Fields;
}

type OwnFields = Pick<RowFields, 'fields' | 'ignored' | 'provider'>;

/** @throws {KmovesError} if the row is no JSON object. */
export function readFields(raw: RawRow, paths: FieldPaths): RowFields {
  // The CSV reader has applied the paths already.
  const own =
    'json' in raw ? ofRecord(recordOf(raw.json), paths) : underOwnNames('cells' in raw ? fieldsOfCells(raw.cells) : {});
  const located = paths.size === 0 ? [] : [...paths.keys()].filter((field) => own.fields[field] !== undefined);
  const { fields, ignored } = located.length > 0 ? withoutPrompt(own, paths) : own;
  const joined = 'case' in raw && raw.case ? recordOf(raw.case) : undefined;
  const model = 'model' in raw ? raw.model : own.provider?.model;
  return { fields, ignored, located, provider: own.provider, model: paths.has('group') ? undefined : model, joined };
}

export function idOf({ fields, joined }: Pick<RowFields, 'fields' | 'joined'>): unknown {
  return fields.id ?? fields.custom_id ?? joined?.id;
}

function recordOf(json: string): Fields {
  const record = parsePythonJson(json);
  if (isRecord(record)) return record;
  throw invalid(`a row must be a JSON object, but this is ${quote(record)}`);
}

function ofRecord(record: Fields, paths: FieldPaths): OwnFields {
  const provider = readProviderLine(record);
  const own = provider ? ofProvider(record, provider) : underOwnNames(record);
  if (paths.size === 0) return own;

  const values = [...paths].map(([field, path]) => [field, valueAt(record, path)]);
  const isUsed = (name: string): boolean =>
    [...paths.values()].some((path) => path === name || path.startsWith(`${name}.`));
  const replaced = [...paths.keys()].filter((field) => Object.hasOwn(record, field));
  return {
    fields: { ...own.fields, ...Object.fromEntries(values) },
    ignored: [...own.ignored, ...replaced].filter((name) => !isUsed(name)),
    provider: own.provider,
  };
}

function underOwnNames(fields: Fields): OwnFields {
  const ignored: string[] = [];
  for (const name in fields) {
    if (!ROW_FIELDS.has(name) || (name === 'custom_id' && fields.id != null)) ignored.push(name);
  }
  return { fields, ignored };
}

/** A provider's line says what a plain row does, in other places. */
function ofProvider(record: Fields, provider: ProviderLine): OwnFields {
  const { id, ownFields, error, text, ending = record.finish_reason } = provider;
  return {
    fields: { ...record, id, output: text, error, finish_reason: ending },
    ignored: underOwnNames(record).ignored.filter((name) => !ownFields.includes(name)),
    provider,
  };
}

/** Other tools keep their prompt in `input`. Where the option `fields` gives the case, that is not contest text. */
function withoutPrompt(own: OwnFields, paths: FieldPaths): OwnFields {
  const { fields, ignored } = own;
  const isCaseGiven = fields.k != null && TEXT_FIELDS.some((field) => paths.has(field) && fields[field] != null);
  if (!isCaseGiven || paths.has('input') || fields.input == null) return own;
  return { fields: { ...fields, input: undefined }, ignored: [...ignored, 'input'] };
}
