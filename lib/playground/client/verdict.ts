import { describeVerdict, type Verdict } from '../../judge/verdict.js';
import { call } from './api.js';
import { caseFields, problem } from './case-form.js';
import { byId, element, showError, toned } from './dom.js';

let latest = 0;

/** A verdict is about one case, rule and output, so any change removes it. */
export function clearVerdict(): void {
  latest++;
  byId('verdict').replaceChildren();
  showError('output', '');
}

export function setUpVerdict(): void {
  byId('check').addEventListener('input', clearVerdict);
  byId('check').addEventListener('submit', async (event) => {
    event.preventDefault();
    clearVerdict();
    const mine = latest;
    const body = JSON.stringify({ ...caseFields(), rule: byId('rule').value || null, output: byId('output').value });
    try {
      const verdict = await call<Verdict>('POST', `v1/${problem.name}/check`, body);
      const badge = toned(verdict.verdict, element('span', { class: 'badge' }, verdict.verdict));
      if (mine === latest) byId('verdict').replaceChildren(badge, describeVerdict(verdict));
    } catch (error) {
      if (mine === latest) showError('output', (error as Error).message);
    }
  });
}
