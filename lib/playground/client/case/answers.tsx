import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { answerLineBytes, joinRuns } from '../../../answers/runs.js';
import { runsOf, solutionOf } from '../../../answers/solution.js';
import type { Case } from '../../../cases/case.js';
import type { Run } from '../../../problems/problem.js';
import { grouped, plural } from '../../../support/wording.js';
import { Button, download, Status, useClipboard } from '../controls.js';
import { Player } from './player.js';
import { shortened } from './wording.js';

const MAX_DRAWN_LENGTH = 300;
/** A clipboard takes its text at once, which would freeze the page for more. */
const MAX_COPIED_LENGTH = 10_000_000;

/** The case solved under every rule, here in the page. */
export function Answers({ parsed }: { parsed?: Case }) {
  const cases = useMemo(() => parsed?.problem.rules.map((rule) => ({ ...parsed, rule })), [parsed]);
  // Without a case the gap keeps its height, so that the page does not jump while one types.
  const section = useRef<HTMLElement>(null);
  const height = useRef(0);
  useLayoutEffect(() => {
    height.current = section.current?.offsetHeight ?? 0;
  }, [parsed]);
  return (
    <>
      <section
        id="answers"
        aria-label="Answers"
        ref={section}
        style={{ minHeight: `${parsed ? 0 : height.current}px` }}
      >
        {cases?.map((each) => (
          <AnswerCard key={each.rule} parsed={each} />
        ))}
      </section>
      <p class="quiet key">
        <b>Blue</b> marks what has moved, and a dotted line where it was. A raised letter waits for its move.
      </p>
    </>
  );
}

function AnswerCard({ parsed }: { parsed: Case }) {
  const { problem, rule } = parsed;
  const solution = useMemo(() => solutionOf(parsed), [parsed]);
  const [note, copy] = useClipboard(parsed);
  const { moves, length } = solution;
  const runs = runsOf(solution);
  const under = rule ? ` under ${rule}` : '';
  const save = () => download(blobOf(runs), `${rule ?? 'answer'}.txt`);
  return (
    <article class="card">
      <div class="actions">
        <h2>{rule ?? 'Answer'}</h2>
        <span class="quiet push">{plural(moves, 'move')}</span>
      </div>
      {rule && <p class="quiet">{problem.ruleNotes?.[rule]}</p>}
      <p class={length > 40 ? 'answer long' : 'answer'}>{runs.map(describeRun).join(', then ')}</p>
      {length <= MAX_DRAWN_LENGTH ? (
        <Player parsed={parsed} under={under} />
      ) : (
        <p class="quiet">{`${grouped(length)} characters: answers of up to ${MAX_DRAWN_LENGTH} are drawn.`}</p>
      )}
      <div class="actions small">
        {length <= MAX_COPIED_LENGTH && (
          <Button label="Copy" aria-label={`Copy the answer${under}`} onClick={() => copy(joinRuns(runs))} />
        )}
        <Button label="Download" aria-label={`Download the answer${under}`} onClick={save} />
        <Status>{note}</Status>
      </div>
    </article>
  );
}

function describeRun({ text, repeat }: Run): string {
  return repeat > 1 ? `${text} written ${grouped(repeat)} times` : shortened(text);
}

/** Equal pieces share one blob, so even 500 MB are made at once, and take no memory. */
function blobOf(runs: readonly Run[]): Blob {
  const pieces = [...answerLineBytes(runs)];
  const blobs = new Map([...new Set(pieces)].map((bytes) => [bytes, new Blob([bytes])]));
  const parts = pieces.map((bytes) => blobs.get(bytes) as Blob);
  return new Blob(parts, { type: 'text/plain' });
}
