import type { Case } from '../../cases/case.js';
import { cornerCases, generateCase } from '../../cases/generate.js';
import { checkOutput } from '../../judge/check.js';
import { findProblem, findRule } from '../../problems/registry.js';
import { grouped, plural, printable } from '../../support/wording.js';
import { EXIT_FOUND_FAILURE } from '../exit-codes.js';
import { type CommonFlags, seedFor } from '../flags.js';
import { print, printJson, tell } from '../io.js';
import { startProgress } from '../progress.js';
import { cleanUpOnExit } from '../running/program.js';
import { describeTrial, hasFailed, largestOf, runTrial, type Subject, sizeOf, type Trial } from '../running/trial.js';
import { shrink } from './shrink.js';

const DEFAULT_SHAPED_CASES = 200;
/** One case can fit another rule by chance, so the claim is tested on this many. */
const CASES_TO_CONFIRM_RULE = 33;
/** A program that is merely slow fails only on long cases, and would be run for each of their characters. */
const SHRINK_SECONDS = 60;

interface Flags extends CommonFlags, Omit<Subject, 'command'> {
  readonly seed?: string;
  readonly count?: number;
  readonly huge?: boolean;
}

type CaseAt = (index: number) => Case;
type Failure = { readonly parsed: Case; readonly trial: Trial };

export async function run(problemName: string, command: readonly string[], flags: Flags): Promise<void> {
  const problem = findProblem(problemName);
  const rule = findRule(problem, flags.rule);
  const seed = seedFor(flags.seed);
  const shaped = flags.count ?? DEFAULT_SHAPED_CASES;
  const corners = flags.count === undefined || flags.huge ? cornerCases(problem, rule, { seed, huge: flags.huge }) : [];
  const count = shaped + corners.length;
  const caseAt = (index: number): Case => corners[index - shaped] ?? generateCase(problem, rule, index, { seed });
  const subject = { ...flags, command };
  const sizes = Array.from({ length: count }, (_, index) => sizeOf(caseAt(index)));
  const smallFirst = [...sizes.keys()].sort((a, b) => sizes[a].n - sizes[b].n);
  cleanUpOnExit();

  const found = await firstFailure(subject, smallFirst, caseAt);
  if (!found) {
    const { sentence, ...largest } = largestOf(sizes);
    const untried = flags.huge ? undefined : problem.corners(rule).find(({ isHuge }) => isHuge);
    const advice = untried ? ` --huge adds a case with k = ${grouped(untried.k)}.` : '';
    if (flags.json) printJson({ passed: true, cases: count, ...largest, seed });
    else print(`Passed ${plural(count, 'case')}, with seed ${printable(seed)}. ${sentence}${advice}\n`);
    return;
  }
  const trial = await smallestFailure(subject, found);
  const followsRule = await ruleFollowed(subject, trial.matchesRules, caseAt);
  process.exitCode = EXIT_FOUND_FAILURE;
  if (flags.json) printJson({ passed: false, seed, ...trial, followsRule });
  else print(report(trial, followsRule, seed));
}

async function firstFailure(subject: Subject, order: readonly number[], caseAt: CaseAt): Promise<Failure | undefined> {
  const progress = startProgress('cases passed');
  try {
    for (const [passed, index] of order.entries()) {
      const parsed = caseAt(index);
      const trial = await runTrial(subject, parsed);
      if (hasFailed(trial)) return { parsed, trial };
      progress.show(passed + 1, (passed + 1) / order.length);
    }
    return undefined;
  } finally {
    progress.stop();
  }
}

async function smallestFailure(subject: Subject, first: Failure): Promise<Trial> {
  const progress = startProgress('smaller cases tried');
  let smallest = first.trial;
  let tried = 0;
  const fails = async (candidate: Case): Promise<boolean> => {
    const trial = await runTrial(subject, candidate);
    progress.show(++tried);
    if (hasFailed(trial)) smallest = trial;
    return hasFailed(trial);
  };
  const deadline = Date.now() + SHRINK_SECONDS * 1000;
  const isOver = (): boolean => Date.now() > deadline;
  await shrink(first.parsed, fails, isOver).finally(progress.stop);
  if (isOver()) tell(`Shrinking stopped after ${SHRINK_SECONDS} s, so a smaller case may fail too.`);
  return smallest;
}

async function ruleFollowed(subject: Subject, suspects: readonly string[], caseAt: CaseAt): Promise<string | null> {
  let rules = suspects;
  for (let index = 0; index < CASES_TO_CONFIRM_RULE && rules.length > 0; index++) {
    const parsed = caseAt(index);
    if (parsed.text.length > 100) continue; // A longer case may be past the limits of the suspected rule's contest.
    const { output } = await runTrial(subject, parsed);
    rules = rules.filter((rule) => checkOutput({ ...parsed, rule }, output).verdict === 'accepted');
  }
  return rules[0] ?? null;
}

function report(trial: Trial, followsRule: string | null, seed: string): string {
  const lines = describeTrial(trial);
  if (followsRule)
    lines.push(
      `Your program seems to follow the rule ${followsRule}. To test it under that rule, add --rule ${followsRule}.`,
    );
  else if (trial.matchesRules.length > 0)
    lines.push(`On this case, though not on all, your output fits the rule ${trial.matchesRules.join(' or ')}.`);
  return `${[...lines, `Seed: ${printable(seed)}`].join('\n')}\n`;
}
