import { explainCase } from '../answers/explanation.js';
import { plural } from '../support/wording.js';
import type { CommonFlags } from './flags.js';
import { readCaseFile } from './input.js';
import { print, printJson } from './io.js';

export function run(problemName: string, file: string | undefined, flags: CommonFlags): void {
  const parsed = readCaseFile(problemName, file, flags);
  const explanation = explainCase(parsed);
  if (flags.json) {
    printJson(explanation);
    return;
  }
  const { before, answer, rule, k, moves, steps } = explanation;
  const aligned = before.padStart(answer.length);
  const changed = [...answer].map((symbol, i) => symbol !== aligned[i]);
  const picture = (text: string): string[] => parsed.problem.draw(text, changed).map((line) => `  ${line}`.trimEnd());
  const lines = [
    `Before: ${before}`,
    ...picture(aligned),
    `After: ${answer}`,
    ...picture(answer),
    `${plural(moves, 'move')} of ${k} allowed${rule === null ? '' : `, under the rule ${rule}`}. Places count from the answer's left.`,
    ...steps.map(({ text }, i) => `${String(i + 1).padStart(4)}. ${text}`),
  ];
  print(`${lines.join('\n')}\n`);
}
