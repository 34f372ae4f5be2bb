import { useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { type Counts, outcomesOf } from '../../../batch/grading/score.js';
import type { Summary } from '../../../batch/grading/summary.js';
import { VERDICTS } from '../../../judge/verdict.js';
import { KmovesError } from '../../../support/errors.js';
import { grouped } from '../../../support/wording.js';
import { readTaskId } from '../../../tasks/id.js';
import { type Typed, typedOf } from '../case/fields.js';
import { Arrow, Badge, Button, Select, Status } from '../controls.js';
import { useShared } from '../state.js';
import { groupsOf } from './chart.js';
import { findRows, outcomeOf, type ResultLine, reasonOf, resultsUrlOf } from './results.js';
import { joinFacts } from './wording.js';

const PAGE_SIZE = 20;
const OUTCOMES: string[] = [...VERDICTS.filter((verdict) => verdict !== 'accepted'), 'failed', 'errors'];

const countOf = (counts: Counts, outcomes: string[]) =>
  outcomes.reduce((sum, name) => sum + outcomesOf(counts)[name], 0);

function isCountedUnder(group: string, row: ResultLine, { groups, regrouped = {} }: Summary): boolean {
  const own = row.group ?? '';
  if (row.lacksModel && !row.error && Object.hasOwn(regrouped, own)) return group === regrouped[own];
  // A batch of format 4 or less does not say that it counts an error of `n=8` under `m n=8`, but it then lacks `n=8`.
  return Object.hasOwn(groups, own) ? group === own : own !== '' && group.endsWith(` ${own}`);
}

function caseOf({ id }: ResultLine): Typed | undefined {
  const task = readTaskId(id);
  return task && !(task instanceof KmovesError) ? typedOf(task) : undefined;
}

/** The rejected and failed rows of a batch, by verdict and group, a page at a time. */
export function Rejected({ id, summary }: { id: string; summary: Summary }) {
  const { key } = useShared();
  // `offsets` holds where each page up to the present one starts in the file, the present one first.
  const [view, setView] = useState({ verdict: '', group: '', offsets: [0] });
  const { verdict, group, offsets } = view;
  const [offset, ...earlier] = offsets;
  const outcomes = verdict ? [verdict] : OUTCOMES;
  const count = countOf(group ? summary.groups[group] : summary, outcomes);
  const skipped = earlier.length * PAGE_SIZE;
  const wanted = Math.min(PAGE_SIZE, count - skipped);
  const matches = (row: ResultLine) =>
    outcomes.includes(outcomeOf(row)) && (!group || isCountedUnder(group, row, summary));
  const { data, failureReason } = useQuery({
    queryKey: ['rows', key, id, view],
    queryFn: async ({ signal }) => findRows(await resultsUrlOf(key, id), { offset, wanted, matches, signal }),
    enabled: wanted > 0,
    retry: true,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const present = OUTCOMES.filter((outcome) => countOf(summary, [outcome]) > 0);
  if (present.length === 0) return null;

  let status = wanted > 0 ? 'Searching the results…' : 'No such rows.';
  if (failureReason) status = `Could not read the results: ${failureReason.message} Still trying…`;
  if (data) status = `${grouped(skipped + 1)} to ${grouped(skipped + data.rows.length)} of ${grouped(count)}`;
  const filterBy = (name: 'verdict' | 'group', choices: string[]) => (
    <Select
      id={`${name}-filter`}
      aria-label={name}
      none={`any ${name}`}
      choices={choices}
      value={view[name]}
      onChoose={(choice) => setView({ ...view, [name]: choice, offsets: [0] })}
    />
  );
  const groups = groupsOf(summary);
  const turnTo = (next: number[]) => () => setView({ ...view, offsets: next });
  const hasMore = data && skipped + wanted < count;
  return (
    <div id="rejected" class={countOf(summary, OUTCOMES) > PAGE_SIZE ? 'paged' : ''}>
      <div class="actions">
        <h3>Rejected and failed rows</h3>
        {filterBy('verdict', present)}
        {groups.length > 1 && filterBy('group', groups)}
        <div class="actions push">
          <Status id="rows-status">{status}</Status>
          <Arrow to="Previous" what="rows" onClick={skipped > 0 ? turnTo(earlier) : undefined} />
          <Arrow to="Next" what="rows" onClick={hasMore ? turnTo([data.next, ...offsets]) : undefined} />
        </div>
      </div>
      {data?.rows.some((row) => !caseOf(row)) && (
        <p class="quiet">Only a row with a task’s id can open its case, as the results do not hold the cases.</p>
      )}
      <ul id="rows" class="entries">
        {data?.rows.map((row) => (
          <Row key={row} row={row} />
        ))}
      </ul>
    </div>
  );
}

function Row({ row }: { row: ResultLine }) {
  const { openCase, judgeRow } = useShared();
  const typed = caseOf(row);
  function open(task: Typed) {
    openCase(task);
    judgeRow({ ...row }); // A copy, so that the judge takes the same row a second time.
  }
  return (
    <li>
      <div class="actions small">
        <Badge outcome={outcomeOf(row)} />
        <span class="quiet">
          {joinFacts(`line ${grouped(row.line)}`, row.id !== null && `id ${row.id}`, row.group)}
        </span>
        {typed && <Button label="Open the case" onClick={() => open(typed)} />}
      </div>
      <p>{reasonOf(row)}</p>
    </li>
  );
}
