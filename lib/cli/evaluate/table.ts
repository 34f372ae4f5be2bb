import Table from 'cli-table3';
import { type Counts, type Summary, scoreText } from '../../batch/grading/summary.js';
import { VERDICTS } from '../../judge/verdict.js';
import { intervalText } from '../../support/proportion.js';
import { grouped, printable } from '../../support/wording.js';

const NAME_LENGTH = 40;
const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';

function rowOf(name: string, counts: Counts): string[] {
  const { total, verdicts, solved, errors } = counts;
  const shown = name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH / 2)}…${name.slice(-NAME_LENGTH / 2)}` : name;
  return [
    printable(shown),
    grouped(total),
    scoreText(counts),
    counts.interval ? intervalText(counts.interval) : '-',
    ...[...VERDICTS.map((verdict) => verdicts[verdict]), solved, errors].map(grouped),
  ];
}

export function summaryTable(summary: Summary): string {
  const head = ['group', 'rows', 'score', '95% interval', ...VERDICTS, 'solved', 'errors'];
  const table = new Table({
    head,
    colAligns: head.map((_, column) => (column === 0 ? 'left' : 'right')),
    chars: { ...Object.fromEntries(BORDERS.split(' ').map((name) => [name, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  table.push(...Object.entries(summary.groups).map(([name, counts]) => rowOf(name, counts)), rowOf('(all)', summary));
  return table.toString();
}
