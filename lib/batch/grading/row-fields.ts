import { invalid } from '../../support/errors.js';
import { isRecord, parsePythonJson } from '../../support/json.js';
import { quote } from '../../support/wording.js';
import { type FieldPaths, ROW_FIELDS, valueAt } from '../fields.js';
import type { RawRow } from '../read/raw-row.js';
import { fieldsOfCells } from './cells.js';
import { PROVIDER_FIELDS, type ProviderReply, providerReply } from './providers.js';

/** A row's fields under kmoves's own names, wherever its file had them. */
export interface RowFields {
  readonly fields: Record<string, unknown>;
  /** The names that were not read. */
  readonly ignored: string[];
  readonly reply?: ProviderReply;
}

/** @throws {KmovesError} if the row is no JSON object. */
export function readFields({ json, cells = {} }: RawRow, paths: FieldPaths): RowFields {
  // The CSV reader has applied the paths already.
  if (json === undefined) return underOwnNames(fieldsOfCells(cells));
  const record = parsePythonJson(json);
  if (!isRecord(record)) throw invalid(`a row must be a JSON object, but this is ${quote(record)}`);

  const reply = paths.has('output') ? undefined : providerReply(record);
  const read = reply ? ofProvider(record, reply) : underOwnNames(record);
  if (paths.size === 0) return read;

  const located = [...paths].map(([field, path]) => [field, valueAt(record, path)]);
  const isUsed = (name: string): boolean =>
    [...paths.values()].some((path) => path === name || path.startsWith(`${name}.`));
  const replaced = [...paths.keys()].filter((field) => Object.hasOwn(record, field));
  return {
    fields: { ...read.fields, ...Object.fromEntries(located) },
    ignored: [...read.ignored, ...replaced].filter((name) => !isUsed(name)),
    reply,
  };
}

function underOwnNames(fields: Record<string, unknown>): RowFields {
  const ignored: string[] = [];
  for (const name in fields) {
    if (!ROW_FIELDS.has(name) || (name === 'custom_id' && fields.id != null)) ignored.push(name);
  }
  return { fields, ignored };
}

function ofProvider(record: Record<string, unknown>, reply: ProviderReply): RowFields {
  return {
    fields: { ...record, id: record.custom_id, group: record.group ?? reply.model, output: reply.text },
    ignored: underOwnNames(record).ignored.filter((name) => !PROVIDER_FIELDS.includes(name)),
    reply,
  };
}
