import type { Case } from '../../../cases/case.js';
import { formatContestText } from '../../../cases/contest-text.js';
import { byId, download } from '../dom.js';
import { answerCard } from './answer-card.js';

/** Past this, a case is no longer something to paste into a shell. */
const LONGEST_INLINE_CASE = 1000;

/** Solves the case under every rule, here in the page. */
export function showAnswers(parsed: Case | undefined): void {
  const answers = byId('answers');
  // The gap keeps its height, so that the page does not jump while one types.
  answers.style.minHeight = parsed ? '' : `${answers.offsetHeight}px`;
  const cases = parsed?.problem.rules.map((rule) => ({ ...parsed, rule })) ?? [];
  answers.replaceChildren(...cases.map(answerCard));
  byId('curl-panel').hidden = !parsed;
  if (parsed) showCurl(parsed, cases);
}

/** A checked case holds only its alphabet and digits, so quoting it for the shell is safe. */
function showCurl(parsed: Case, cases: readonly Case[]): void {
  const { problem, text, k } = parsed;
  const body = `${text.length} ${k} ${text}`;
  const isInline = text.length <= LONGEST_INLINE_CASE;
  const commands = cases.map(({ rule }) => {
    const url = new URL(`v1/${problem.name}/solve${rule === null ? '' : `?rule=${rule}`}`, location.href);
    return `curl -s '${url}' -H "Authorization: Bearer $KMOVES_API_KEY" --data-binary ${isInline ? `'${body}'` : '@case.txt'}`;
  });
  byId('curl').textContent = commands.join('\n\n');
  byId('case-file').hidden = isInline;
  byId('case-file').onclick = () => download(new Blob([formatContestText(parsed, true)]), 'case.txt');
}
