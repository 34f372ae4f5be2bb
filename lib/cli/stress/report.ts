import { grouped, printable } from '../../support/wording.js';
import type { Trial } from './trial.js';

const SHOWN_LENGTH = 1000;

export function report(trial: Trial, followsRule: string | null, seed: string): string {
  const block = (title: string, text: string): string[] => {
    const rest =
      text.length > SHOWN_LENGTH
        ? `\n(${grouped(text.length - SHOWN_LENGTH)} more characters; --json gives them all)`
        : '';
    const lines = (text.slice(0, SHOWN_LENGTH).trimEnd() + rest || '(nothing)').split(/\r?\n/);
    return [`${title}:`, ...lines.slice(0, 20).map((line) => `  ${printable(line)}`)];
  };
  const lines = [
    ...block('Input', trial.input),
    ...block('Expected', trial.expected),
    ...block('Your output', trial.output),
    ...(trial.outcome === 'crash' && trial.stderr
      ? block('Your standard error', trial.stderr.slice(-SHOWN_LENGTH))
      : []),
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
