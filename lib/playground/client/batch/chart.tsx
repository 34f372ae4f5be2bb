import { type Counts, outcomesOf, scoredRows, scoredTasks, scoreText } from '../../../batch/grading/score.js';
import type { Summary } from '../../../batch/grading/summary.js';
import { intervalText } from '../../../support/proportion.js';
import { grouped, inNumericOrder, plural } from '../../../support/wording.js';
import { toneOf } from '../controls.js';

export const groupsOf = ({ groups }: Summary) => Object.keys(groups).sort(inNumericOrder);

/** The notes, and then the score and the verdicts of the whole batch and of each group. */
export function Chart({ summary }: { summary: Summary }) {
  const isMixed = !!summary.errorsOfNoModel?.wrong;
  return (
    <div id="summary">
      <ul class="notes" aria-label="Notes">
        {summary.notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      <ul class="chart" aria-label="Scores">
        <ChartRow name="All rows" counts={summary} isMixed={isMixed} />
        {groupsOf(summary).map((name) => (
          <ChartRow key={name} name={name} counts={summary.groups[name]} isMixed={isMixed} />
        ))}
      </ul>
    </div>
  );
}

/** `isMixed` says that errors of no model leave the batch without scores. A bar would then show a share that may be wrong. */
function ChartRow({ name, counts, isMixed }: { name: string; counts: Counts; isMixed: boolean }) {
  const { verdicts, interval } = counts;
  const outcomes = Object.entries(outcomesOf(counts)).filter(([, rows]) => rows > 0);
  const scored = outcomes.filter(([outcome]) => outcome !== 'failed');
  const [rows, tasks] = [scoredRows(counts), scoredTasks(counts)];
  const share =
    tasks < rows ? `the mean of ${plural(tasks, 'task')}` : `${grouped(verdicts.accepted)} of ${grouped(rows)}`;
  const cause = isMixed ? 'the file is mixed, and errors name no model' : 'no row was checked';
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
      {!isMixed && (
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
