import type { Case } from '../../../cases/case.js';
import { checkOutput } from '../../../judge/check.js';
import { describeVerdict } from '../../../judge/verdict.js';
import type { Problem } from '../../../problems/problem.js';
import { namedRules } from '../../../problems/registry.js';
import { badge, byId, element } from '../dom.js';

const output = byId<HTMLTextAreaElement>('output');
const ruleChoice = byId<HTMLSelectElement>('rule');
let current: Case | undefined;
let rulesOf: Problem | undefined;

/** A verdict is about one case, rule and output, so any change removes it. */
function clearVerdict(): void {
  byId('verdict').replaceChildren();
}

export function judgeAgainst(parsed: Case | undefined): void {
  clearVerdict();
  current = parsed;
  if (!parsed || parsed.problem === rulesOf) return;
  rulesOf = parsed.problem;
  ruleChoice.replaceChildren(...namedRules(rulesOf).map((rule) => element('option', {}, rule)));
  byId('rule-choice').hidden = ruleChoice.length === 0;
}

function showVerdict(): void {
  if (!current) {
    byId('verdict').replaceChildren('Mend the case above first.');
    return;
  }
  const verdict = checkOutput({ ...current, rule: ruleChoice.value || null }, output.value);
  byId('verdict').replaceChildren(badge(verdict.verdict), describeVerdict(verdict));
}

/** Fills in an output for the case that is shown, and judges it. */
export function judgeOutput(text: string, rule: string | null): void {
  output.value = text;
  ruleChoice.value = rule ?? '';
  showVerdict();
}

export function setUpVerdict(): void {
  byId('check').addEventListener('input', clearVerdict);
  byId('check').addEventListener('submit', (event) => {
    event.preventDefault();
    showVerdict();
  });
}
