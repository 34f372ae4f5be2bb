import { existsSync, statSync } from 'node:fs';
import type { Case } from '../cases/case.js';
import { formatContestText } from '../cases/contest-text.js';
import { validateContestText } from '../cases/validate.js';
import { findProblem, findRule } from '../problems/registry.js';
import { attempt, failureOf, invalid, KmovesError } from '../support/errors.js';
import { grouped, plural, printable } from '../support/wording.js';
import { EXIT_BAD_INPUT, EXIT_JUDGE_FAILED, EXIT_KATTIS_ACCEPTED, EXIT_KATTIS_REJECTED } from './exit-codes.js';
import { type CommonFlags, refuseUnknownOptions } from './flags.js';
import { readCaseBytes } from './input.js';
import { isStdin, print, printJson, STDERR, STDOUT, saveFile, tell } from './io.js';
import { testsIn } from './test-files.js';

interface Flags extends CommonFlags {
  readonly withN?: boolean;
  readonly testOverviewLogFileName?: string;
  readonly testMarkupFileName?: string;
}

type Finding = 'valid' | 'invalid' | 'unreadable';

const EXIT_CODES: Readonly<Record<Flags['protocol'], Record<Finding, number>>> = {
  testlib: { valid: 0, invalid: EXIT_BAD_INPUT, unreadable: EXIT_BAD_INPUT },
  kattis: { valid: EXIT_KATTIS_ACCEPTED, invalid: EXIT_KATTIS_REJECTED, unreadable: EXIT_JUDGE_FAILED },
};

export function run(problemName: string, args: readonly string[], flags: Flags): void {
  const problem = findProblem(problemName);
  const rule = findRule(problem, flags.rule);
  const paths = flags.protocol === 'kattis' ? kattisPaths(args) : args;
  refuseUnknownOptions(paths);
  const files = (paths.length > 0 ? paths : ['-']).flatMap(testFilesAt);
  const isNamed = files.length > 1 || files[0] !== (paths[0] ?? '-');
  const exitCodes = EXIT_CODES[flags.protocol];

  function validate(file: string): Finding {
    const bytes = attempt(() => readCaseBytes(file));
    // If standard input is empty too, the argument that was taken for a Kattis flag was a missing file's name.
    const isMissing = paths.length === 0 && args.length > 0 && !(bytes instanceof KmovesError) && bytes.length === 0;
    const read = isMissing
      ? invalid(`cannot read ${printable(args[0])}: there is no such file, and standard input is empty`)
      : bytes;
    const outcome =
      read instanceof KmovesError ? read : attempt(() => validateContestText(problem, rule, read, flags.withN));
    const label = isNamed ? `${printable(file)}: ` : '';

    if (outcome instanceof KmovesError) {
      const isUnreadable = outcome === read && outcome.code !== 'too_large';
      tell(isUnreadable ? `kmoves: ${outcome.message}` : `${label}not valid: ${outcome.message}`);
      if (flags.json) printJson({ file: isNamed ? file : undefined, valid: false, error: failureOf(outcome) });
      return isUnreadable ? 'unreadable' : 'invalid';
    }
    if (!isNamed) tell(`valid: n = ${outcome.text.length}, k = ${outcome.k}`);
    if (flags.testOverviewLogFileName) saveFile(flags.testOverviewLogFileName, boundsHit(outcome));
    if (flags.testMarkupFileName) saveMarkup(flags.testMarkupFileName, formatContestText(outcome, flags.withN));
    if (flags.json) printJson({ file: isNamed ? file : undefined, valid: true, n: outcome.text.length, k: outcome.k });
    return 'valid';
  }

  process.exitCode = exitCodes.unreadable; // A closed pipe may end the command before every file is read.
  const findings = files.map(validate);
  const worst = (['unreadable', 'invalid'] as const).find((finding) => findings.includes(finding)) ?? 'valid';
  process.exitCode = exitCodes[worst];
  const valid = findings.filter((finding) => finding === 'valid').length;
  if (isNamed) tell(`${grouped(valid)} of ${plural(files.length, 'file')} valid`);
}

/** Kattis passes a package's own flags, such as `max_n=100`, and the test on standard input. */
function kattisPaths(args: readonly string[]): readonly string[] {
  const isPath = (arg: string): boolean => arg === '-' || existsSync(arg) || /^[^-=][^=]*(\/|\.[a-z]+$)/.test(arg);
  const firstFlag = args.findIndex((arg) => !isPath(arg));
  return firstFlag < 0 ? args : args.slice(0, firstFlag);
}

function testFilesAt(path: string): string[] {
  const isFolder = !isStdin(path) && existsSync(path) && statSync(path).isDirectory();
  return isFolder ? testsIn(path).map(({ input }) => input) : [path];
}

/** testlib's markup is a header and the test, with a tag before each case of many. A file of one case has no tag. */
function saveMarkup(file: string, test: string): void {
  const markup = Buffer.from(`MU\xf3\x01${test}`, 'latin1');
  if (file === 'stdout' || file === 'stderr') print(markup, file === 'stdout' ? STDOUT : STDERR);
  else saveFile(file, markup);
}

/** testlib's log of the limits that a test reaches. */
function boundsHit({ problem, rule, text, k }: Case): string {
  const { maxN, maxK } = problem.contest(rule);
  const line = (name: string, value: number, min: number, max: number): string =>
    `"${name}":${value === min ? ' min-value-hit' : ''}${value === max ? ' max-value-hit' : ''}\n`;
  return line('k', k, 0, maxK === 'n' ? text.length : maxK) + line('n', text.length, 1, maxN);
}
