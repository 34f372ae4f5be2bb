import { joinRuns, lengthOf } from '../../answers/runs.js';
import { parseFieldPaths, ROW_FIELDS } from '../../batch/fields.js';
import type { BatchOptions } from '../../batch/options.js';
import type { RawRow } from '../../batch/read/raw-row.js';
import type { Case } from '../../cases/case.js';
import { readCase } from '../../cases/read.js';
import { type Extraction, extractionFor, type OutputField } from '../../judge/submission.js';
import { type Malformed, noAnswer } from '../../judge/verdict.js';
import { findProblem } from '../../problems/registry.js';
import { decode } from '../../support/decode.js';
import { attempt, failureOf, invalid, KmovesError } from '../../support/errors.js';
import { MAX_CASE_BYTES } from '../../support/limits.js';
import { exceedsBytes } from '../../support/strings.js';
import { printable } from '../../support/wording.js';
import { readCaseBytes } from '../input.js';
import { extractFromFile, flood, readRuns } from '../output-file.js';
import { fileOf, type Test, testsIn } from '../test-files.js';

/** A folder's tests as rows, each with its output file. If no test has one, the rows are only solved. */
export function folderRows(folder: string, options: BatchOptions): AsyncGenerator<RawRow[]> {
  if (options.problem === undefined)
    throw invalid("a folder's files do not say which problem they are for: add --problem");
  const problem = findProblem(options.problem);
  const { field, ending } = outputPlace(options);
  const tests = testsIn(folder);
  const hasOutputs = tests.some((test) => fileOf(test, ending));

  async function rowOf(test: Test, line: number): Promise<RawRow> {
    const row = (input?: string, output?: OutputField) => ({
      line,
      json: JSON.stringify({ id: test.name, input, [field]: hasOutputs ? (output ?? null) : undefined }),
    });
    const input = attempt(() => decode(readCaseBytes(test.input)));
    if (input instanceof KmovesError) return { ...row(), error: failureOf(input) };
    const parsed = attempt(() => readCase(problem, input, options));
    if (parsed instanceof KmovesError || !hasOutputs) return row(input);

    const file = fileOf(test, ending);
    const read = file
      ? await outputIn(file, parsed, extractionFor(options))
      : { verdict: noAnswer(`the test has no ${printable(ending)} file`) };
    return 'output' in read ? row(input, read.output) : { ...row(input), ...read };
  }

  return (async function* () {
    for (const [index, test] of tests.entries()) yield [await rowOf(test, index + 1)];
  })();
}

/** `--fields output:ans` names the ending of the output files, and so the field in which grading looks for their text. */
function outputPlace({ fields }: BatchOptions): { field: string; ending: string } {
  const { output: field, ...others } = Object.fromEntries(parseFieldPaths(fields));
  if (Object.keys(others).length > 0)
    throw invalid("for a folder, --fields takes only the output files' ending, as in output:ans");
  if (field === undefined) return { field: 'output', ending: '.out' };
  if (field !== 'output' && ROW_FIELDS.has(field)) throw invalid(`${field} is a field's name: write output:.${field}`);
  return { field, ending: field.replace(/^\.?/, '.') };
}

/** A file's output in a form that fits a row, even if it is the longest answer. */
async function outputIn(
  file: string,
  parsed: Case,
  extraction?: Extraction,
): Promise<{ output: OutputField } | { extracted: string } | { verdict: Malformed }> {
  const fits = (output: OutputField): boolean => !exceedsBytes(JSON.stringify(output), MAX_CASE_BYTES);
  const runs = await readRuns(file, MAX_CASE_BYTES);
  const text = runs && lengthOf(runs) <= MAX_CASE_BYTES ? joinRuns(runs) : undefined;
  if (text !== undefined && fits(text)) return { output: text };

  const found = extraction ? await extractFromFile(file, parsed, extraction) : { answer: runs };
  if ('verdict' in found) return found;
  if (found.answer === undefined || !fits(found.answer)) return { verdict: flood(MAX_CASE_BYTES) };
  return typeof found.answer === 'string' ? { extracted: found.answer } : { output: found.answer };
}
