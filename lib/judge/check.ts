import { lengthOf, runOf } from '../answers/runs.js';
import { answerTo } from '../answers/solution.js';
import type { Case } from '../cases/case.js';
import type { Alphabet, Answer, Output, Run } from '../problems/problem.js';
import { KmovesError } from '../support/errors.js';
import { MAX_MALFORMED_ECHO, MAX_OUTPUT_LENGTH } from '../support/limits.js';
import { grouped, plural } from '../support/wording.js';
import { Comparison } from './comparison.js';
import { extractAnswer } from './extract.js';
import { bareToken, type Finding, OutputReader } from './output-reader.js';
import type { Extraction, OutputField } from './submission.js';
import { malformed, noAnswer, type Verdict } from './verdict.js';

type Ruling = Omit<Verdict, 'matchesRules'>;

export function checkOutput(parsed: Case, output: OutputField, answer: Answer = answerTo(parsed)): Verdict {
  const { problem, text, k } = parsed;
  const { token, found } = readOutput(problem.alphabet, text.length, output);
  const compareWith = ({ runs }: Answer): Comparison => {
    const comparison = new Comparison(runs);
    for (const run of token) comparison.read(run);
    return comparison;
  };
  const length = lengthOf(token);
  const isAnswerUnder = (rule: string): boolean =>
    (problem.answerLength?.(text, k, rule) ?? length) === length && compareWith(problem.solve(text, k, rule)).isEqual;
  return conclude(parsed, found, compareWith(answer), isAnswerUnder);
}

/** `checkOutput` on the answer that a reply gives, if an extraction is asked for. Runs are never prose. */
export function checkReply(parsed: Case, reply: OutputField, extraction?: Extraction, best?: Answer): Verdict {
  if (extraction === undefined || Array.isArray(reply)) return checkOutput(parsed, reply, best);
  const { answer, missing } = extractAnswer(String(reply ?? ''), parsed, extraction);
  return missing === undefined ? checkExtracted(parsed, answer, best) : noAnswer(missing);
}

export function checkExtracted(parsed: Case, answer: string, best?: Answer): Verdict {
  const { verdict, reason, moves, matchesRules } = checkOutput(parsed, answer, best);
  const extracted = verdict === 'malformed' ? answer.slice(0, MAX_MALFORMED_ECHO) : answer;
  return { verdict, reason, moves, matchesRules, extracted };
}

/** In the order of the problem's rules. */
export function answersByRule(parsed: Case): Answer[] {
  return parsed.problem.rules.map((rule) => answerTo({ ...parsed, rule }));
}

/**
 * `checkOutput` for an output of any length.
 * The output can be read only once, so it is compared with every rule's answer as it streams by.
 */
export class StreamCheck {
  private readonly comparisons: readonly Comparison[];
  private readonly reader: OutputReader;

  constructor(
    private readonly parsed: Case,
    answers: readonly Answer[] = answersByRule(parsed),
  ) {
    this.comparisons = answers.map(({ runs }) => new Comparison(runs));
    this.reader = new OutputReader(parsed.problem.alphabet, parsed.text.length, (run) => {
      for (const comparison of this.comparisons) comparison.read(run);
    });
  }

  /** False once nothing that follows can change the verdict. */
  read(piece: string): boolean {
    this.reader.read(runOf(piece));
    return !this.reader.isMalformed;
  }

  verdict(): Verdict {
    const under = (rule: string | null): Comparison => this.comparisons[this.parsed.problem.rules.indexOf(rule)];
    return conclude(this.parsed, this.reader.finish(), under(this.parsed.rule), (rule) => under(rule).isEqual);
  }
}

function readOutput(alphabet: Alphabet, n: number, output: OutputField): { token: Run[]; found: Finding } {
  const bare = typeof output === 'string' ? bareToken(alphabet, n, output) : undefined;
  if (bare) return { token: [{ text: String(output), repeat: 1 }], found: bare };
  const token: Run[] = [];
  const reader = new OutputReader(alphabet, n, (run) => token.push(run));
  for (const run of runsOfOutput(output)) reader.read(run);
  return { token, found: reader.finish() };
}

function runsOfOutput(output: OutputField): readonly Run[] {
  if (output === null || typeof output !== 'object') return [{ text: String(output ?? ''), repeat: 1 }];
  if (lengthOf(output) <= MAX_OUTPUT_LENGTH) return output;
  throw new KmovesError('too_large', `the output's runs add up to over ${grouped(MAX_OUTPUT_LENGTH)} characters`);
}

function conclude(parsed: Case, output: Finding, own: Comparison, isAnswerUnder: (rule: string) => boolean): Verdict {
  if ('malformed' in output) return malformed(output.malformed);
  const { verdict, reason, moves } = judge(parsed, output, own);
  const matchesRules = parsed.problem.rules.filter(
    (rule): rule is string => verdict !== 'accepted' && rule !== null && rule !== parsed.rule && isAnswerUnder(rule),
  );
  return { verdict, reason, moves, matchesRules };
}

function judge({ problem, rule, text, k }: Case, output: Output, comparison: Comparison): Ruling {
  const measure = problem.measure(text, output, rule);
  const reachable = 'moves' in measure && measure.moves <= k;
  if (!reachable && comparison.isEqual) throw judgeError('its own answer cannot be reached within k');
  if ('illegal' in measure) return { verdict: 'illegal', reason: measure.illegal, moves: null };

  const { moves } = measure;
  const cost = plural(moves, 'move');
  if (moves > k)
    return { verdict: 'too_many_moves', reason: `the output takes ${cost}, but k is ${grouped(k)}`, moves };
  if (comparison.isEqual) return { verdict: 'accepted', reason: `the ${problem.goal} possible, in ${cost}`, moves };

  const { difference, expectedLength } = comparison;
  const sameLength = output.length === expectedLength;
  const isLarger = sameLength && difference ? difference.found > difference.expected : output.length > expectedLength;
  if (isLarger === (problem.goal === 'largest')) throw judgeError('this output is reachable and beats its answer');

  const lengths = sameLength ? '' : `its length is ${output.length} where the answer's is ${expectedLength}, and `;
  const place = difference
    ? `place ${difference.place} has "${difference.found}" where the answer has "${difference.expected}"`
    : `they part at place ${Math.min(output.length, expectedLength) + 1}`;
  return {
    verdict: 'not_optimal',
    reason: `reachable in ${cost}, but not the ${problem.goal}: ${lengths}${place}`,
    moves,
  };
}

function judgeError(what: string): KmovesError {
  return new KmovesError('judge_error', `kmoves is at fault: ${what}. Please report this case`);
}
