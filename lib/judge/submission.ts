import * as v from 'valibot';
import { runSchema } from '../problems/problem.js';
import { checkFields, described, exactNumberSchema, type TypeOf } from '../support/schema.js';

// What is handed to the judge: an output, and how to find the answer in it.

export type OutputField = TypeOf<typeof outputSchema>;
export const outputSchema = described(
  v.union([v.string(), exactNumberSchema, v.null(), v.array(runSchema)]),
  'a string, or a list of runs such as [{"text": "1", "repeat": 5}]',
);
const outputAlone = v.object({ output: outputSchema });

export function checkOutputField(output: unknown): OutputField {
  return typeof output === 'string' ? output : checkFields(outputAlone, { output }).output;
}

/**
 * How much a reply must do to give an answer. `extract` also takes one that is not marked. `marked` does not.
 * `cutShort` is `marked` for a reply that did not finish, whose mark must also be closed.
 */
export type Extraction = 'extract' | 'marked' | 'cutShort';

export function extractionFor(flags: { extract?: boolean | null; marked?: boolean | null }): Extraction | undefined {
  if (flags.marked) return 'marked';
  return flags.extract ? 'extract' : undefined;
}
