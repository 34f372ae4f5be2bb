import { useMutation } from '@tanstack/preact-query';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { hasEnded } from '../../../batch/engine/batch.js';
import { RESULTS_SUFFIX } from '../../../batch/engine/layout.js';
import type { BatchView } from '../../../batch/engine/view.js';
import { grouped, plural } from '../../../support/wording.js';
import { batchPath, call, hasCode, queryClient, refreshRecent, startBatch } from '../api.js';
import { Alert, Button, download, passFocusOn, Status } from '../controls.js';
import { useShared } from '../state.js';
import { Chart } from './chart.js';
import { describeOptions, OptionControls, type Options, spelledOut } from './options.js';
import { Rejected } from './rejected.js';
import { resultsUrlOf } from './results.js';
import { failureOf, titleOf } from './wording.js';

export function BatchPanel({ batch, error }: { batch?: BatchView; error: Error | null }) {
  const { fault, cancel, save, remove, regrade } = useActions(batch);
  // There may be a thousand groups, which are too many to draw at every key.
  const chart = useMemo(() => batch?.summary && <Chart summary={batch.summary} />, [batch?.summary]);
  const isRunning = batch && !hasEnded(batch);
  return (
    <section id="batch" class="card" aria-label="Batch" ref={passFocusOn}>
      <div class="actions">
        <h2 id="batch-name">{batch ? titleOf(batch) : 'Batch'}</h2>
        <Status id="batch-status">{statusOf(batch, error)}</Status>
        {isRunning && <Button label="Cancel the batch" onClick={cancel} />}
        {batch?.summary && <Button label="Download the results" onClick={save} />}
        {batch && <Button label="Delete the batch" onClick={remove} />}
      </div>
      {batch?.canGradeAgain && <Regrading batch={batch} onSubmit={regrade} />}
      <p id="batch-options" class="quiet">
        {batch && `Graded with: ${describeOptions(batch.options)}.`}
      </p>
      <Alert id="action-error">{fault}</Alert>
      <Alert id="batch-error">{batch && failureOf(batch)}</Alert>
      {isRunning && <progress aria-label="Rows done" value={batch.total ? batch.done / batch.total : undefined} />}
      {chart}
      {batch?.summary && <Rejected key={batch.id} id={batch.id} summary={batch.summary} />}
    </section>
  );
}

function statusOf(batch: BatchView | undefined, error: Error | null): string | undefined {
  if (hasCode(error, 'unauthorized')) return 'Enter your API key, at the top of the page, to see this batch.';
  if (hasCode(error, 'not_found')) return 'There is no such batch: it was deleted, has expired, or is another owner’s.';
  if (error) return `${error.message} Still trying…`;
  return batch?.total ? `${batch.status}: ${grouped(batch.done)} of ${plural(batch.total, 'row')}` : batch?.status;
}

/** It stays in place when the new batch opens, with the focus and under the pointer. */
function Regrading({ batch, onSubmit }: { batch: BatchView; onSubmit: (options: Options) => void }) {
  const [options, setOptions] = useState(batch.options);
  useLayoutEffect(() => setOptions(batch.options), [batch.id]);
  return (
    <details id="regrading">
      <summary>Grade these rows again, with other options</summary>
      <OptionControls id="regrade-options" legend="Options for grading again" options={options} onChange={setOptions} />
      <Button label="Grade again" id="regrade" class="primary" onClick={() => onSubmit(options)} />
    </details>
  );
}

/** What the buttons do to the open batch, one thing at a time, and why the last of them failed. */
function useActions(batch: BatchView | undefined) {
  type Work = (batch: BatchView) => Promise<unknown>;
  const { key, amend, goTo } = useShared();
  const { mutate, reset, isPending, error, variables } = useMutation({
    mutationFn: ({ work, on }: { verb: string; work: Work; on: BatchView }) => work(on),
    onSettled(_result, _error, { on }) {
      void queryClient.invalidateQueries({ queryKey: ['batch', key, on.id] });
      refreshRecent();
    },
  });
  useLayoutEffect(reset, [batch?.id]);
  // `mutate` drops its callback after `reset`, so a late reply does not take the user from another batch.
  const act = (verb: string, work: Work, onSuccess?: (result: unknown) => void) =>
    batch && !isPending && mutate({ verb, work, on: batch }, { onSuccess });
  const question = batch && `Delete ${titleOf(batch)} and its results? This cannot be undone.`;
  const close = () => amend({ batch: undefined });
  const open = (started: unknown) => goTo({ batch: (started as BatchView).id });
  // A link lasts an hour, so it is asked for at the click.
  const save: Work = async (on) => download(await resultsUrlOf(key, on.id), titleOf(on) + RESULTS_SUFFIX);
  return {
    fault: error && `Could not ${variables.verb} ${titleOf(variables.on)}: ${error.message}`,
    cancel: () => act('cancel', ({ id }) => call(key, 'POST', `${batchPath(id)}/cancel`)),
    save: () => act('download the results of', save),
    remove: () => confirm(question) && act('delete', ({ id }) => call(key, 'DELETE', batchPath(id)), close),
    regrade: (given: Options) => act('regrade', ({ id }) => startBatch(key, { ...spelledOut(given), from: id }), open),
  };
}
