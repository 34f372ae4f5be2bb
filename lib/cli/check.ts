import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Case } from '../cases/case.js';
import { answersByRule, checkExtracted, checkOutput, StreamCheck } from '../judge/check.js';
import { type Extraction, extractionFor } from '../judge/submission.js';
import { describeVerdict, isUnanswered, malformed, type Verdict, type VerdictName } from '../judge/verdict.js';
import type { Answer } from '../problems/problem.js';
import { decodeStream } from '../support/decode.js';
import { attempt, invalid, KmovesError } from '../support/errors.js';
import { quote } from '../support/wording.js';
import {
  EXIT_JUDGE_FAILED,
  EXIT_KATTIS_ACCEPTED,
  EXIT_KATTIS_REJECTED,
  EXIT_WRONG_ANSWER,
  EXIT_WRONG_FORMAT,
} from './exit-codes.js';
import { type CommonFlags, refuseUnknownOptions } from './flags.js';
import { readCaseFile, streamFile } from './input.js';
import { isStdin, printJson, saveFile, tell } from './io.js';
import { extractFromFile } from './output-file.js';

interface Flags extends CommonFlags {
  readonly extract?: boolean;
  readonly marked?: boolean;
}

interface Files {
  readonly input: string;
  readonly output: string;
  readonly answer?: string;
  readonly report?: string;
  readonly isXml?: boolean;
}

/** How testlib reports a verdict: the message's first words, the name in an XML report, and the exit code. */
interface Ruling {
  readonly word: string;
  readonly outcome: string;
  readonly code: number;
}

const WRONG_ANSWER = { word: 'wrong answer', outcome: 'wrong-answer', code: EXIT_WRONG_ANSWER };
const FAIL = { word: 'FAIL', outcome: 'fail', code: EXIT_JUDGE_FAILED };
const TESTLIB: Readonly<Record<VerdictName, Ruling>> = {
  accepted: { word: 'ok', outcome: 'accepted', code: 0 },
  not_optimal: WRONG_ANSWER,
  too_many_moves: WRONG_ANSWER,
  illegal: WRONG_ANSWER,
  malformed: { word: 'wrong output format', outcome: 'presentation-error', code: EXIT_WRONG_FORMAT },
};

export async function run(problem: string, args: readonly string[], flags: Flags): Promise<void> {
  const isKattis = flags.protocol === 'kattis';
  const files = isKattis ? kattisFiles(args) : testlibFiles(args);
  const verdict = await judge(problem, files, flags).catch((error) => {
    if (error instanceof KmovesError && !isKattis) attempt(() => saveReport(files, FAIL, error.message));
    throw error;
  });
  const ruling = TESTLIB[verdict.verdict];
  const message = `${verdict.verdict}: ${describeVerdict(verdict)}`;
  saveReport(files, ruling, message);

  const kattisCode = verdict.verdict === 'accepted' ? EXIT_KATTIS_ACCEPTED : EXIT_KATTIS_REJECTED;
  process.exitCode = isKattis ? kattisCode : ruling.code;
  tell(`${ruling.word} ${message}`);
  if (flags.json) printJson(verdict);
}

async function judge(problem: string, { input, output, answer }: Files, flags: Flags): Promise<Verdict> {
  if ([input, output, answer].filter((file) => file === '-').length > 1)
    throw invalid('only one file can be standard input');
  const parsed = readCaseFile(problem, input, flags);
  const best = answersByRule(parsed);

  const jury = answer === undefined ? undefined : await judgeFile(answer, parsed, best);
  if (jury && isWrongAnswerFile(jury, flags.protocol))
    throw invalid(`the ANSWER file is wrong (${jury.verdict}): ${describeVerdict(jury)}`);
  if (!isStdin(output) && !statSync(output, { throwIfNoEntry: false }))
    return malformed(`there is no output file ${quote(output)}`);
  const extraction = extractionFor(flags);
  return extraction
    ? judgeProse(output, parsed, extraction, best[parsed.problem.rules.indexOf(parsed.rule)])
    : judgeFile(output, parsed, best);
}

export async function judgeFile(file: string, parsed: Case, answers?: readonly Answer[]): Promise<Verdict> {
  const check = new StreamCheck(parsed, answers);
  for await (const piece of decodeStream(streamFile(file))) if (!check.read(piece)) break;
  return check.verdict();
}

/** An empty answer file is allowed. Under Kattis it may hold anything but a reachable wrong output or another rule's answer. */
export function isWrongAnswerFile(jury: Verdict, protocol: CommonFlags['protocol']): boolean {
  if (jury.verdict === 'accepted' || isUnanswered(jury)) return false;
  return protocol === 'testlib' || jury.moves !== null || jury.matchesRules.length > 0;
}

function saveReport({ report, isXml }: Files, { word, outcome }: Ruling, message: string): void {
  if (report === undefined) return;
  // As numbered references, the output's characters stay text, and fit the encoding that testlib declares.
  const text = message.replace(/[<>&"]|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);
  const xml = `<?xml version="1.0" encoding="windows-1251"?><result outcome = "${outcome}">${text}</result>`;
  saveFile(report, `${isXml ? xml : `${word} ${message}`}\n`);
}

async function judgeProse(file: string, parsed: Case, extraction: Extraction, best: Answer): Promise<Verdict> {
  const found = await extractFromFile(file, parsed, extraction);
  if ('verdict' in found) return found.verdict;
  return typeof found.answer === 'string'
    ? checkExtracted(parsed, found.answer, best)
    : checkOutput(parsed, found.answer, best);
}

function testlibFiles(args: readonly string[]): Files {
  const isXml = args.length === 5 && args[4].toLowerCase() === '-appes';
  const paths = isXml ? args.slice(0, 4) : args;
  refuseUnknownOptions(paths);
  if (paths.length < 2 || paths.length > 4)
    throw invalid('usage: kmoves check PROBLEM INPUT OUTPUT [ANSWER [REPORT [-appes]]]');
  const [input, output, answer, report] = paths;
  return { input, output, answer, report, isXml };
}

/** What follows the three paths is the package's own `validator_flags`, such as `case_sensitive`. */
function kattisFiles(args: readonly string[]): Files {
  refuseUnknownOptions(args.slice(0, 3));
  if (args.length < 3)
    throw invalid('usage: kmoves check PROBLEM --protocol kattis INPUT ANSWER DIR [FLAGS…] < OUTPUT');
  const [input, answer, folder] = args;
  return { input, output: '-', answer, report: join(folder, 'judgemessage.txt') };
}
