import type { Problem } from '../problems/problem.js';
import { invalid } from '../support/errors.js';
import { quote } from '../support/wording.js';
import type { Case, Draft } from './case.js';

/** Splits `n k text`, or `text k` where the rule's contest writes that. `\s` covers BOMs and no-break spaces. */
export function splitContestText(problem: Problem, rule: string | null, input: string): Draft {
  const trimmed = input.trim();
  const head = /^(\S+)\s+(\S+)\s+/.exec(trimmed);
  if (head) {
    const text = trimmed.slice(head[0].length);
    const token = /\s(\S+)/.exec(text)?.[1];
    if (token) throw invalid(`expected "n k ${problem.field}" and nothing more, but ${quote(token)} follows`);
    return { n: head[1], k: head[2], text };
  }
  const tokens = trimmed === '' ? [] : trimmed.split(/\s+/);
  if (tokens.length === 2 && problem.contest(rule).layout === 'text k') return { text: tokens[0], k: tokens[1] };
  throw invalid(describeMissing(problem, tokens));
}

function describeMissing(problem: Problem, tokens: readonly string[]): string {
  const expected = `expected "n k ${problem.field}"`;
  if (tokens.length === 0) return `the input is empty; ${expected}`;
  if (tokens.length === 1) return `${expected}, but found only ${quote(tokens[0])}`;
  const missing = /^\d+$/.test(tokens[0]) && /^\d+$/.test(tokens[1]) ? problem.field : 'one of the three';
  const rule = problem.rules.find((candidate) => problem.contest(candidate).layout === 'text k');
  const hint = rule ? `; for "${problem.field} k", ask for the rule ${rule}` : '';
  return `${expected}, but found two tokens: ${missing} is missing${hint}`;
}

/** In the layout of the rule's contest; with `withN`, always as `n k` and then the string. */
export function formatContestText({ problem, rule, text, k }: Case, withN = false): string {
  return problem.contest(rule).layout === 'text k' && !withN ? `${text} ${k}\n` : `${text.length} ${k}\n${text}\n`;
}
