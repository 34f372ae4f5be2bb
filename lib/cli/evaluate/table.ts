import Table from 'cli-table3';
import { type Counts, outcomesOf, scoreText } from '../../batch/grading/score.js';
import type { Summary } from '../../batch/grading/summary.js';
import { intervalText } from '../../support/proportion.js';
import { grouped, printable } from '../../support/wording.js';

const NAME_LENGTH = 40;
const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';

function rowOf(name: string, counts: Counts): string[] {
  const shown = name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH / 2)}…${name.slice(-NAME_LENGTH / 2)}` : name;
  return [
    printable(shown),
    grouped(counts.total),
    scoreText(counts),
    counts.interval ? intervalText(counts.interval) : '-',
    ...Object.values(outcomesOf(counts)).map(grouped),
  ];
}

export function summaryTable(summary: Summary): string {
  const head = ['group', 'rows', 'score', '95% interval', ...Object.keys(outcomesOf(summary))];
  const table = new Table({
    head,
    colAligns: head.map((_, column) => (column === 0 ? 'left' : 'right')),
    chars: { ...Object.fromEntries(BORDERS.split(' ').map((name) => [name, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  table.push(...Object.entries(summary.groups).map(([name, counts]) => rowOf(name, counts)), rowOf('(all)', summary));
  return table.toString();
}
