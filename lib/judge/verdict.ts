import * as v from 'valibot';
import { countSchema, described, type TypeOf } from '../support/schema.js';

export const VERDICTS = ['accepted', 'not_optimal', 'too_many_moves', 'illegal', 'malformed'] as const;
export type VerdictName = (typeof VERDICTS)[number];

export type Verdict = TypeOf<typeof verdictSchema>;
export const verdictSchema = v.object({
  verdict: v.picklist(VERDICTS),
  reason: described(v.string(), 'One line. It quotes at most a short, escaped piece of the output.'),
  moves: described(v.nullable(countSchema), 'What the output costs; null if it is illegal or malformed.'),
  matchesRules: described(v.array(v.string()), 'The other rules under which a rejected output is the answer.'),
});

/** The reason, followed by the rules that the output would fit. */
export function describeVerdict({ reason, matchesRules }: Verdict): string {
  if (matchesRules.length === 0) return reason;
  return `${reason}; it is the answer under the rule ${matchesRules.join(' or ')}`;
}
