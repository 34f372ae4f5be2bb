import * as v from 'valibot';
import { invalid } from './errors.js';
import { isRecord } from './json.js';
import { quote } from './wording.js';

// A shape is written once, as a schema. That gives its type, its validation and its entry in the OpenAPI document.

type DeepReadonly<Value> = { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> };
export type TypeOf<Schema extends v.GenericSchema> = DeepReadonly<v.InferOutput<Schema>>;

export type FieldsSchema = v.GenericSchema & { readonly entries: v.ObjectEntries };

export type Described<Schema extends v.GenericSchema> = v.SchemaWithPipe<
  readonly [Schema, v.DescriptionAction<v.InferOutput<Schema>, string>]
>;

/** For a field that users send, the description completes "… must be" in its error. */
export function described<Schema extends v.GenericSchema>(schema: Schema, description: string): Described<Schema> {
  return v.pipe(schema, v.description<v.InferOutput<Schema>, string>(description));
}

export const countSchema = v.pipe(v.number(), v.integer(), v.minValue(0));

export const MAY_BE_ROUNDED =
  'is a JSON number past the safe integers, so it may have been rounded; send it as a string';

/** A JSON number that is sure to have the digits that its sender wrote. */
export const exactNumberSchema = v.pipe(
  v.number(),
  v.minValue(Number.MIN_SAFE_INTEGER, MAY_BE_ROUNDED),
  v.maxValue(Number.MAX_SAFE_INTEGER, MAY_BE_ROUNDED),
  v.integer(),
);

export function jsonSwitch(meaning: string): Described<v.NullishSchema<v.BooleanSchema<undefined>, undefined>> {
  return described(v.nullish(v.boolean()), `true or false (${meaning})`);
}

/** A switch in a query string. Its bare name means true. */
export function querySwitch(meaning: string): v.OptionalSchema<v.GenericSchema<string, boolean>, undefined> {
  const text = described(v.picklist(['true', 'false', '1', '0', '']), `true or false (${meaning})`);
  return v.optional(
    v.pipe(
      text,
      v.transform((given) => given !== 'false' && given !== '0'),
    ),
  );
}

/** The fields of `value`, if it fits. Otherwise the error names the first field that does not. */
export function checkFields<Schema extends FieldsSchema>(
  schema: Schema,
  value: unknown,
  noun = 'field',
): v.InferOutput<Schema> {
  if (!isRecord(value)) throw invalid(`expected an object of ${noun}s, but found ${quote(value)}`);
  // Stopping early keeps a long list of bad runs from filling the memory with issues.
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;

  // A misspelt field also makes the right one go missing: the misspelling is the cause.
  const names = schema.type === 'strict_object' ? Object.keys(value) : [];
  const unknown = names.find((name) => !Object.hasOwn(schema.entries, name));
  if (unknown !== undefined) {
    const known = Object.keys(schema.entries).join(', ');
    throw invalid(`unknown ${noun} ${quote(unknown)}; the ${noun}s are ${known}`);
  }
  const [{ path, message }] = result.issues;
  const name = String(path?.[0].key);
  if (value[name] === undefined) throw invalid(`${name} is missing`);
  if (message === MAY_BE_ROUNDED) throw invalid(`${name} ${MAY_BE_ROUNDED}`);
  const entry: v.GenericSchema & { wrapped?: v.GenericSchema } = schema.entries[name];
  const expected = v.getDescription(entry) ?? v.getDescription(entry.wrapped ?? entry);
  throw invalid(`${name} must be ${expected}, but is ${quote(value[name])}`);
}

/** A `clearable` parameter that is `false` or empty, as in `rule=`, is in the result as undefined. A bare name is not empty. */
export function readQuery<Schema extends FieldsSchema>(
  schema: Schema,
  query: string,
  clearable: readonly string[] = [],
): v.InferOutput<Schema> {
  const values = new Map<string, string | undefined>();
  const pairs = query.split('&');
  for (const [name, text] of new URLSearchParams(query)) {
    const value =
      clearable.includes(name) && (text === 'false' || (text === '' && !pairs.includes(name))) ? undefined : text;
    if (values.has(name) && values.get(name) !== value)
      throw invalid(`the query gives ${quote(name)} two different values`);
    values.set(name, value);
  }
  return checkFields(schema, Object.fromEntries(values), 'query parameter');
}
