import { printable } from '../../support/wording.js';
import { block, stderrBlock, type Trial } from '../running/trial.js';

export function report(trial: Trial, followsRule: string | null, seed: string): string {
  const lines = [
    ...block('Input', trial.input),
    ...block('Expected', trial.expected),
    ...block('Your output', trial.output),
    ...stderrBlock(trial),
    `Reason: ${trial.outcome}: ${trial.reason}`,
  ];
  if (followsRule)
    lines.push(
      `Your program seems to follow the rule ${followsRule}. To test it under that rule, add --rule ${followsRule}.`,
    );
  else if (trial.matchesRules.length > 0)
    lines.push(`On this case, though not on all, your output fits the rule ${trial.matchesRules.join(' or ')}.`);
  return `${[...lines, `Seed: ${printable(seed)}`].join('\n')}\n`;
}
