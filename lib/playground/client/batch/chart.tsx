import { type Counts, outcomesOf, scoredRows, scoredTasks, scoreText } from '../../../batch/grading/score.js';
import type { Summary } from '../../../batch/grading/summary.js';
import { intervalText } from '../../../support/proportion.js';
import { grouped, inNumericOrder, plural } from '../../../support/wording.js';
import { toneOf } from '../controls.js';

export const groupsOf = ({ groups }: Summary) => Object.keys(groups).sort(inNumericOrder);

/** The notes, and then the score and the verdicts of the whole batch and of each group. */
export function Chart({ summary }: { summary: Summary }) {
  const isWithheld = !!summary.errorsOfNoModel?.wrong;
  return (
    <div id="summary">
      <ul class="notes" aria-label="Notes">
        {summary.notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      <ul class="chart" aria-label="Scores">
        <ChartRow name="All rows" counts={summary} isWithheld={isWithheld} />
        {groupsOf(summary).map((name) => (
          <ChartRow key={name} name={name} counts={summary.groups[name]} isWithheld={isWithheld} />
        ))}
      </ul>
    </div>
  );
}

/** `isWithheld` says that errors of no model leave the batch without scores. A bar could then show a wrong share. */
function ChartRow({ name, counts, isWithheld }: { name: string; counts: Counts; isWithheld: boolean }) {
  const { verdicts, interval } = counts;
  const outcomes = Object.entries(outcomesOf(counts)).filter(([, rows]) => rows > 0);
  const scored = outcomes.filter(([outcome]) => outcome !== 'failed');
  const [rows, tasks] = [scoredRows(counts), scoredTasks(counts)];
  const share =
    tasks < rows ? `the mean of ${plural(tasks, 'task')}` : `${grouped(verdicts.accepted)} of ${grouped(rows)}`;
  const cause = isWithheld ? 'the file is mixed, and errors name no model' : 'no row was checked';
  const noScore = rows > 0 ? `no score: ${cause}` : 'no score';
  const facts = interval ? ` · ${share} · 95% interval ${intervalText(interval)}` : noScore;
  return (
    <li>
      <div class="actions">
        <h3>{name}</h3>
        <span class="quiet push">
          {interval && 'score '}
          {interval && <b class="figure">{scoreText(counts)}</b>}
          {facts}
        </span>
      </div>
      {!isWithheld && (
        <div class="bar" aria-hidden="true">
          {scored.map(([outcome, rows]) => (
            <span key={outcome} style={{ ...toneOf(outcome), flexGrow: rows }} />
          ))}
        </div>
      )}
      <div class="actions quiet">
        {outcomes.map(([outcome, rows]) => (
          <span key={outcome} class="legend" style={toneOf(outcome)}>{`${grouped(rows)} ${outcome}`}</span>
        ))}
      </div>
    </li>
  );
}
