import * as v from 'valibot';
import { invalid } from './errors.js';
import { checkFields, described, type FieldsSchema } from './fields.js';
import { quote } from './wording.js';

/** A switch in a query string. Its bare name means true. */
export function flag(meaning: string): v.GenericSchema {
  return described(v.optional(v.picklist(['true', 'false', '1', '0', ''])), `true or false (${meaning})`);
}

export function flagValue(value: string | undefined): boolean | undefined {
  return value === undefined ? undefined : value !== 'false' && value !== '0';
}

export function readQuery(schema: FieldsSchema, query: string): Partial<Record<string, string>> {
  const values = new Map<string, string>();
  for (const [name, value] of new URLSearchParams(query)) {
    if ((values.get(name) ?? value) !== value) throw invalid(`the query gives ${quote(name)} two different values`);
    values.set(name, value);
  }
  return checkFields(schema, Object.fromEntries(values), 'query parameter');
}
