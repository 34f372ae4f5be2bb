import { join } from 'node:path';
import type { Case } from '../cases/case.js';
import { answersByRule, checkExtracted, checkOutput, checkStream } from '../judge/check.js';
import { type Extraction, extractionFor } from '../judge/extract.js';
import { describeVerdict, type Verdict, type VerdictName } from '../judge/verdict.js';
import { decodeStream } from '../support/decode.js';
import { invalid } from '../support/errors.js';
import { EXIT_KATTIS_ACCEPTED, EXIT_KATTIS_REJECTED, EXIT_WRONG_ANSWER, EXIT_WRONG_FORMAT } from './exit-codes.js';
import { type CommonFlags, printJson, readCaseFile, saveFile, streamFile, tell } from './io.js';
import { extractFromFile } from './output-file.js';

interface Flags extends CommonFlags {
  readonly protocol: 'testlib' | 'kattis';
  readonly extract?: boolean;
  readonly marked?: boolean;
}

interface Files {
  readonly input: string;
  readonly output: string;
  readonly answer?: string;
  readonly report?: string;
}

const WRONG_ANSWER = { word: 'wrong answer', code: EXIT_WRONG_ANSWER };
const TESTLIB: Readonly<Record<VerdictName, { word: string; code: number }>> = {
  accepted: { word: 'ok', code: 0 },
  not_optimal: WRONG_ANSWER,
  too_many_moves: WRONG_ANSWER,
  illegal: WRONG_ANSWER,
  malformed: { word: 'wrong output format', code: EXIT_WRONG_FORMAT },
};

export async function run(problem: string, paths: readonly string[], flags: Flags): Promise<void> {
  const isKattis = flags.protocol === 'kattis';
  const { input, output, answer, report } = isKattis ? kattisFiles(paths) : testlibFiles(paths);
  if ([input, output, answer].filter((file) => file === '-').length > 1)
    throw invalid('only one file can be standard input');

  const parsed = readCaseFile(problem, input, flags);
  const best = answersByRule(parsed);
  const judgeFile = (file: string): Promise<Verdict> => checkStream(parsed, decodeStream(streamFile(file)), best);
  if (answer !== undefined) {
    const jury = await judgeFile(answer);
    if (jury.verdict !== 'accepted')
      throw invalid(`the ANSWER file is wrong (${jury.verdict}): ${describeVerdict(jury)}`);
  }
  const extraction = extractionFor(flags);
  const verdict = extraction ? await judgeProse(output, parsed, extraction) : await judgeFile(output);
  const { word, code } = TESTLIB[verdict.verdict];
  const message = `${word} ${verdict.verdict}: ${describeVerdict(verdict)}`;
  if (report !== undefined) saveFile(report, `${message}\n`);

  const kattisCode = verdict.verdict === 'accepted' ? EXIT_KATTIS_ACCEPTED : EXIT_KATTIS_REJECTED;
  process.exitCode = isKattis ? kattisCode : code;
  tell(message);
  if (flags.json) printJson(verdict);
}

async function judgeProse(file: string, parsed: Case, extraction: Extraction): Promise<Verdict> {
  const found = await extractFromFile(file, parsed, extraction);
  if ('verdict' in found) return found.verdict;
  return typeof found.answer === 'string' ? checkExtracted(parsed, found.answer) : checkOutput(parsed, found.answer);
}

function testlibFiles(paths: readonly string[]): Files {
  if (paths.length < 2 || paths.length > 4) throw invalid('usage: kmoves check PROBLEM INPUT OUTPUT [ANSWER [REPORT]]');
  const [input, output, answer, report] = paths;
  return { input, output, answer, report };
}

function kattisFiles(paths: readonly string[]): Files {
  if (paths.length !== 3) throw invalid('usage: kmoves check PROBLEM --protocol kattis INPUT ANSWER DIR < OUTPUT');
  const [input, answer, folder] = paths;
  return { input, output: '-', answer, report: join(folder, 'judgemessage.txt') };
}
