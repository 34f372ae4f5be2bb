import Table from 'cli-table3';
import { type Counts, scoreText } from '../../batch/grading/score.js';
import type { Summary } from '../../batch/grading/summary.js';
import { VERDICTS } from '../../judge/verdict.js';
import { intervalText } from '../../support/proportion.js';
import { grouped, printable } from '../../support/wording.js';

const NAME_LENGTH = 40;
const BORDERS =
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid';

function rowOf(name: string, counts: Counts): string[] {
  const { total, solved, errors } = counts;
  const failed = counts.failedRequests ?? 0;
  // Each row is in one column.
  const verdicts = { ...counts.verdicts, malformed: counts.verdicts.malformed - failed };
  const shown = name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH / 2)}…${name.slice(-NAME_LENGTH / 2)}` : name;
  return [
    printable(shown),
    grouped(total),
    scoreText(counts),
    counts.interval ? intervalText(counts.interval) : '-',
    ...[...VERDICTS.map((verdict) => verdicts[verdict]), failed, solved, errors].map(grouped),
  ];
}

export function summaryTable(summary: Summary): string {
  const head = ['group', 'rows', 'score', '95% interval', ...VERDICTS, 'failed', 'solved', 'errors'];
  const table = new Table({
    head,
    colAligns: head.map((_, column) => (column === 0 ? 'left' : 'right')),
    chars: { ...Object.fromEntries(BORDERS.split(' ').map((name) => [name, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  table.push(...Object.entries(summary.groups).map(([name, counts]) => rowOf(name, counts)), rowOf('(all)', summary));
  return table.toString();
}
