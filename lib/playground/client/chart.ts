import { type Counts, type Summary, scoreText } from '../../batch/grading/summary.js';
import { grouped } from '../../support/wording.js';
import { element, toned } from './dom.js';

function outcomesOf({ verdicts, solved, errors }: Counts): [string, number][] {
  return Object.entries({ ...verdicts, solved, errors }).filter(([, rows]) => rows > 0);
}

function chartRow(name: string, counts: Counts): HTMLElement {
  const outcomes = outcomesOf(counts).map(([outcome, rows]) => ({
    outcome,
    rows,
    label: `${grouped(rows)} ${outcome}`,
  }));
  const parts = outcomes.map(({ outcome, rows, label }) => {
    const part = toned(outcome, element('span', { title: label }));
    part.style.flexGrow = String(rows);
    return part;
  });
  const bar = element(
    'div',
    { class: 'bar', role: 'img', 'aria-label': outcomes.map(({ label }) => label).join(', ') },
    ...parts,
  );
  return element(
    'tr',
    {},
    element('th', { scope: 'row' }, name),
    element('td', {}, bar),
    element('td', { class: 'figure', title: 'Score' }, scoreText(counts)),
  );
}

/** A bar for the whole batch and for each group, with its score. */
export function summaryChart(summary: Summary): HTMLElement[] {
  const legend = outcomesOf(summary).map(([outcome, rows]) =>
    toned(outcome, element('span', { class: 'legend quiet' }, `${outcome} ${grouped(rows)}`)),
  );
  const rows = [
    chartRow('All rows', summary),
    ...Object.entries(summary.groups).map(([name, counts]) => chartRow(name, counts)),
  ];
  return [
    element('div', { class: 'actions' }, ...legend),
    element('table', { class: 'chart', 'aria-label': 'Verdicts and score' }, ...rows),
    ...summary.notes.map((note) => element('p', { class: 'quiet' }, note)),
  ];
}
