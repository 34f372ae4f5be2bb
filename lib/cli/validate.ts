import { validateContestText } from '../cases/validate.js';
import { findProblem, findRule } from '../problems/registry.js';
import { attempt, failureOf, KmovesError } from '../support/errors.js';
import { EXIT_BAD_INPUT, EXIT_KATTIS_ACCEPTED, EXIT_KATTIS_REJECTED } from './exit-codes.js';
import { type CommonFlags, printJson, readCaseBytes, tell } from './io.js';

interface Flags extends CommonFlags {
  readonly protocol: 'testlib' | 'kattis';
  readonly withN?: boolean;
}

export function run(problemName: string, file: string | undefined, flags: Flags): void {
  const problem = findProblem(problemName);
  const rule = findRule(problem, flags.rule);
  const outcome = attempt(() => validateContestText(problem, rule, readCaseBytes(file), flags.withN));
  const isKattis = flags.protocol === 'kattis';

  if (outcome instanceof KmovesError) {
    process.exitCode = isKattis ? EXIT_KATTIS_REJECTED : EXIT_BAD_INPUT;
    tell(`not valid: ${outcome.message}`);
    if (flags.json) printJson({ valid: false, error: failureOf(outcome) });
  } else {
    process.exitCode = isKattis ? EXIT_KATTIS_ACCEPTED : 0;
    tell(`valid: n = ${outcome.text.length}, k = ${outcome.k}`);
    if (flags.json) printJson({ valid: true, n: outcome.text.length, k: outcome.k });
  }
}
