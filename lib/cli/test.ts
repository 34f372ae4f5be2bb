import { basename, dirname } from 'node:path';
import type { Case } from '../cases/case.js';
import { readCase } from '../cases/read.js';
import { describeVerdict, type Verdict } from '../judge/verdict.js';
import { findProblem, findRule } from '../problems/registry.js';
import { decode } from '../support/decode.js';
import { attempt, invalid, KmovesError } from '../support/errors.js';
import { withLineFeeds } from '../support/strings.js';
import { grouped, plural, printable } from '../support/wording.js';
import { isWrongAnswerFile, judgeFile } from './check.js';
import { EXIT_FOUND_FAILURE } from './exit-codes.js';
import type { CommonFlags } from './flags.js';
import { readCaseBytes, statInput } from './input.js';
import { isStdin, print, printJson, tell } from './io.js';
import { cleanUpOnExit } from './running/program.js';
import { hasFailed, largestOf, runTrial, type Size, type Subject, sizeOf, stderrBlock } from './running/trial.js';
import { fileOf, type Test, testOf, testsIn } from './test-files.js';

/** Never `.out`, which may hold an earlier run of the very program that is tested. */
const ANSWER_ENDINGS = ['.ans', '.a'];

interface Flags extends CommonFlags, Omit<Subject, 'command'> {
  readonly failFast?: boolean;
}

export async function run(problemName: string, args: readonly string[], flags: Flags): Promise<void> {
  const problem = findProblem(problemName);
  findRule(problem, flags.rule);
  // The parser drops the `--`, and gives the words on both sides of it as one list.
  const command = process.argv.slice(process.argv.indexOf('--') + 1);
  if (command.length === 0 || command.length >= args.length)
    throw invalid('usage: kmoves test PROBLEM TESTS… -- COMMAND…');
  const tests = testsAt(args.slice(0, -command.length));
  function read(file: string): { parsed: Case; text: string } {
    // A judge gives a program UTF-8 with LF, however the test was saved.
    const text = withLineFeeds(decode(readCaseBytes(file)));
    const parsed = attempt(() => readCase(problem, text, flags));
    if (parsed instanceof KmovesError) throw invalid(`${printable(file)}: ${parsed.message}`);
    return { parsed, text };
  }
  await refuseBadTests(tests, (file) => read(file).parsed);

  cleanUpOnExit();
  process.exitCode = EXIT_FOUND_FAILURE; // A closed pipe may end the command before every test has passed.
  const width = tests.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  const tried: Size[] = [];
  let passed = 0;
  for (const { name, input } of tests) {
    const { parsed, text } = read(input);
    const trial = await runTrial({ ...flags, command }, parsed, text);
    const { outcome: verdict, ms, reason, matchesRules, stderr } = trial;
    const line = `${printable(name).padEnd(width)}  ${verdict.padEnd(14)} ${grouped(ms).padStart(6)} ms  ${describeVerdict(trial)}`;
    if (flags.json) printJson({ id: name, ...sizeOf(parsed), verdict, ms, reason, matchesRules, stderr });
    else print(`${[line, ...(hasFailed(trial) ? stderrBlock(trial) : [])].join('\n  ')}\n`);
    tried.push(sizeOf(parsed));
    if (!hasFailed(trial)) passed++;
    else if (flags.failFast) break;
  }
  if (passed === tests.length) process.exitCode = 0;
  const { sentence, ...largest } = largestOf(tried);
  const stopped = tried.length < tests.length ? ', and stopped at the first failure' : '';
  if (flags.json) tell(JSON.stringify({ tests: tests.length, tried: tried.length, passed, ...largest }));
  else tell(`Passed ${grouped(passed)} of ${plural(tests.length, 'test')}${stopped}. ${sentence}`);
}

/** Where two tests would have one name, all go by their paths. */
function testsAt(paths: readonly string[]): Test[] {
  const tests = paths.flatMap((path) =>
    !isStdin(path) && statInput(path).isFile() ? testOf(dirname(path), basename(path)) : testsIn(path),
  );
  const areDistinct = new Set(tests.map(({ name }) => name)).size === tests.length;
  return areDistinct ? tests : tests.map((test) => ({ ...test, name: test.input }));
}

/** Finds a bad test before any time is spent. Wrong answer files most often mean that `--rule` was forgotten. */
async function refuseBadTests(tests: readonly Test[], caseIn: (file: string) => Case): Promise<void> {
  const wrong: (Verdict & { file: string })[] = [];
  for (const test of tests) {
    const parsed = caseIn(test.input);
    for (const file of ANSWER_ENDINGS.flatMap((ending) => fileOf(test, ending) ?? [])) {
      const verdict = await judgeFile(file, parsed);
      if (isWrongAnswerFile(verdict, 'testlib')) wrong.push({ ...verdict, file });
    }
  }
  if (wrong.length === 0) return;
  // One answer can fit a rule by chance, so a rule is named only if all the wrong answers fit it.
  const [{ file, verdict, reason, matchesRules }] = wrong;
  const rules = matchesRules.filter((rule) => wrong.every((each) => each.matchesRules.includes(rule)));
  const others = wrong.length > 1 ? `, along with ${grouped(wrong.length - 1)} more` : '';
  const advice = rules.length > 0 ? `; to test under the rule that fits, add --rule ${rules.join(' or --rule ')}` : '';
  throw invalid(`the answer file ${printable(file)} is wrong (${verdict}: ${reason})${others}${advice}`);
}
