import { readCase } from '../../lib/cases/read.js';
import { checkOutput } from '../../lib/judge/check.js';
import { findProblem } from '../../lib/problems/registry.js';
import * as sticks from '../problems/matchstick-number/twins.js';
import { allStrings } from '../support/strings.js';

export function expectedVerdict(output, answer, moves, k) {
  if (moves === null) return 'illegal';
  if (moves > k) return 'too_many_moves';
  return output === answer ? 'accepted' : 'not_optimal';
}

/** The cases and outputs of up to three digits on which the judge and brute force disagree. */
export function misjudgedNumbers(rule, maxDigits) {
  const outputs = allStrings('0123456789', 1, 3);
  const wrong = [];
  for (const digits of allStrings('0123456789', 1, maxDigits)) {
    const answers = Object.fromEntries(sticks.RULES.map((each) => [each, sticks.bruteForce(digits, 3, each)]));
    for (let k = 0; k <= 3; k++) {
      const parsed = readCase(findProblem('matchstick-number'), { digits, k, rule });
      for (const output of outputs) {
        const moves = sticks.movesBetween(digits, output, rule);
        const verdict = expectedVerdict(output, answers[rule][k], moves, k);
        const rivals = verdict === 'accepted' ? [] : sticks.RULES.filter((other) => answers[other][k] === output);
        const got = checkOutput(parsed, output);
        if (got.verdict !== verdict || got.moves !== moves || `${got.matchesRules}` !== `${rivals}`) {
          wrong.push([digits, k, output]);
        }
      }
    }
  }
  return wrong;
}
