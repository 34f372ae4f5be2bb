export const VERDICTS = ['accepted', 'not_optimal', 'too_many_moves', 'illegal', 'malformed'] as const;
export type VerdictName = (typeof VERDICTS)[number];

export interface Verdict {
  readonly verdict: VerdictName;
  /** One line. It quotes at most a short, escaped piece of the output. */
  readonly reason: string;
  /** What the output costs; null if it is illegal or malformed. */
  readonly moves: number | null;
  /** The other rules under which a rejected output is the answer. */
  readonly matchesRules: readonly string[];
}

/** The reason, followed by the rules that the output would fit. */
export function describeVerdict({ reason, matchesRules }: Verdict): string {
  if (matchesRules.length === 0) return reason;
  return `${reason}; it is the answer under the rule ${matchesRules.join(' or ')}`;
}
