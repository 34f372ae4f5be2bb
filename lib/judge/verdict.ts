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
  extracted: described(
    v.optional(v.string()),
    'With extract or marked: what was judged. Empty if there was no answer.',
  ),
});

export const EMPTY_OUTPUT = 'the output is empty';

export type Malformed = Verdict & { readonly verdict: 'malformed' };

export function malformed(reason: string): Malformed {
  return { verdict: 'malformed', reason, moves: null, matchesRules: [] };
}

/** The verdict on a reply in which no answer was found, or on a request that got no reply. */
export function noAnswer(cause: string): Malformed {
  return { ...malformed(`no answer: ${cause}`), extracted: '' };
}

export function isUnanswered({ reason, extracted }: Verdict): boolean {
  return extracted === '' || reason === EMPTY_OUTPUT;
}

/** The reason, followed by the rules that the output would fit. */
export function describeVerdict({ reason, matchesRules }: Pick<Verdict, 'reason' | 'matchesRules'>): string {
  if (matchesRules.length === 0) return reason;
  return `${reason}; it is the answer under the rule ${matchesRules.join(' or ')}`;
}
