import type { Solution } from '../../answers/solution.js';
import type { KmovesError } from '../../support/errors.js';
import { answerCard } from './answer-card.js';
import { call } from './api.js';
import { caseFields, problem } from './case-form.js';
import { byId, showError } from './dom.js';

const TYPING_PAUSE_MS = 200;
let latest = 0;

/** Solves the case under every rule, once the typing pauses. */
export function refreshAnswers(): void {
  const mine = ++latest;
  setTimeout(() => mine === latest && solveAll(mine), mine === 1 ? 0 : TYPING_PAUSE_MS);
}

async function solveAll(mine: number): Promise<void> {
  const rules = problem.rules.length > 0 ? problem.rules : [null];
  const outcomes = await Promise.allSettled(
    rules.map((rule) => solve(problem.name, JSON.stringify({ ...caseFields(), rule }))),
  );
  if (mine !== latest) return;

  const cards = outcomes.flatMap((outcome) =>
    outcome.status === 'fulfilled' ? answerCard(problem, outcome.value) : [],
  );
  const message: string = outcomes.find((outcome) => outcome.status === 'rejected')?.reason.message ?? '';
  const isAboutK = message.startsWith('k ');
  showError('k', isAboutK ? message : '');
  showError('text', isAboutK ? '' : message);
  // The last good answers stay, dimmed, so that the page does not jump while one types.
  const answers = byId('answers');
  answers.inert = answers.classList.toggle('stale', cards.length === 0);
  if (cards.length > 0) answers.replaceChildren(...cards);
}

async function solve(name: string, body: string): Promise<Solution> {
  try {
    return await call('POST', `v1/${name}/explain`, body);
  } catch (error) {
    if ((error as KmovesError).code !== 'too_large') throw error;
    return call('POST', `v1/${name}/solve`, body);
  }
}
