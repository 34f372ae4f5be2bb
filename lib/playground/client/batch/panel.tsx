import { useIsMutating, useMutation } from '@tanstack/preact-query';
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
import { titleOf, whyItFailed } from './wording.js';

type PanelProps = { batch?: BatchView; error: Error | null; onUse: () => void; onDeleted: () => void };

/** `onUse` is called whenever the user clicks or types in the panel. */
export function BatchPanel({ batch, error, onUse, onDeleted }: PanelProps) {
  const { pending, fault, madeId, cancel, save, remove, regrade } = useActions(batch, onDeleted);
  const button = (label: string, onClick: () => void) => (
    <Button label={label} aria-disabled={!!pending} onClick={onClick} />
  );
  // There may be a thousand groups, which are too many to draw at every key.
  const chart = useMemo(() => batch?.summary && <Chart summary={batch.summary} />, [batch?.summary]);
  const isRunning = batch && !hasEnded(batch);
  return (
    <section id="batch" class="card" aria-label="Batch" ref={passFocusOn} onClickCapture={onUse} onInputCapture={onUse}>
      <div class="actions">
        <h2 id="batch-name">{batch ? titleOf(batch) : 'Batch'}</h2>
        <Status id="batch-status">{pending ?? statusOf(batch, error)}</Status>
        {isRunning && button('Cancel the batch', cancel)}
        {batch?.summary && button('Download the results', save)}
        {batch && button('Delete the batch', remove)}
      </div>
      {batch?.canGradeAgain && (
        <Regrading batch={batch} isBusy={!!pending} isNew={batch.id === madeId} onSubmit={regrade} />
      )}
      <p id="batch-options" class="quiet">
        {batch && `Graded with: ${describeOptions(batch.options)}.`}
      </p>
      <Alert id="action-error">{fault}</Alert>
      <Alert id="batch-error">{batch && whyItFailed(batch)}</Alert>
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

type RegradingProps = { batch: BatchView; isBusy: boolean; isNew: boolean; onSubmit: (options: Options) => void };

/** It stays in place when the new batch opens, with the focus and under the pointer. */
function Regrading({ batch, isBusy, isNew, onSubmit }: RegradingProps) {
  const [options, setOptions] = useState(batch.options);
  useLayoutEffect(() => setOptions(batch.options), [batch.id]);
  // Once the new batch is open, a second Enter would only make the same batch again, unless that one came to nothing.
  const isRepeat = isNew && describeOptions(options) === describeOptions(batch.options);
  const isOff = isBusy || (isRepeat && batch.status !== 'cancelled' && batch.status !== 'failed');
  return (
    <details id="regrading">
      <summary>Grade these rows again, with other options</summary>
      <OptionControls id="regrade-options" legend="Options for grading again" options={options} onChange={setOptions} />
      <Button
        label="Grade again"
        id="regrade"
        class="primary"
        aria-disabled={isOff}
        onClick={() => isOff || onSubmit(options)}
      />
    </details>
  );
}

/** What the buttons do to the open batch, one thing at a time, and why the last of them failed. */
function useActions(batch: BatchView | undefined, onDeleted: () => void) {
  type Work = (batch: BatchView) => Promise<unknown>;
  const { key, goTo } = useShared();
  const [madeId, setMadeId] = useState<string>();
  const { mutate, reset, error, variables } = useMutation({
    mutationFn: ({ work, on }: { verb: string; work: Work; on: BatchView }) => work(on),
    onSettled(_result, _error, { on }) {
      void queryClient.invalidateQueries({ queryKey: ['batch', key, on.id] });
      refreshRecent();
    },
  });
  useLayoutEffect(reset, [batch?.id]);
  // The client is asked, as a second click may come before the page is drawn again.
  const isFree = () => queryClient.isMutating() === 0;
  // `mutate` drops its callback after `reset`, so a late reply does not take the user from another batch.
  const act = (verb: string, work: Work, onSuccess?: (result: unknown) => void) =>
    batch && isFree() && mutate({ verb, work, on: batch }, { onSuccess });
  const isConfirmed = () =>
    batch && isFree() && confirm(`Delete ${titleOf(batch)} and its results? This cannot be undone.`);
  function open(started: unknown) {
    setMadeId((started as BatchView).id);
    goTo({ batch: (started as BatchView).id });
  }
  // A link lasts an hour, so it is asked for at the click.
  const save: Work = async (on) => download(await resultsUrlOf(key, on.id), titleOf(on) + RESULTS_SUFFIX);
  return {
    madeId,
    pending: useIsMutating() > 0 ? `Waiting to ${variables?.verb ?? 'act on'} the batch…` : undefined,
    fault: error && `Could not ${variables.verb} ${titleOf(variables.on)}: ${error.message}`,
    cancel: () => act('cancel', ({ id }) => call(key, 'POST', `${batchPath(id)}/cancel`)),
    save: () => act('download the results of', save),
    remove: () => isConfirmed() && act('delete', ({ id }) => call(key, 'DELETE', batchPath(id)), onDeleted),
    regrade: (given: Options) => act('regrade', ({ id }) => startBatch(key, { ...spelledOut(given), from: id }), open),
  };
}
