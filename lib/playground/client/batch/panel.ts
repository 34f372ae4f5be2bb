import { hasEnded } from '../../../batch/engine/batch.js';
import { RESULTS_SUFFIX } from '../../../batch/engine/layout.js';
import type { BatchView } from '../../../batch/engine/view.js';
import type { KmovesError } from '../../../support/errors.js';
import { grouped, plural } from '../../../support/wording.js';
import { goTo } from '../address.js';
import { batchPath, call, messageOf } from '../api.js';
import { byId, download } from '../dom.js';
import { askForKeyIfRefused } from '../key.js';
import { summaryChart } from './chart.js';
import { chooseOptions, chosenOptions, describeOptions } from './options.js';
import { showRecent, titleOf } from './recent.js';
import { showRejected } from './rejected.js';
import { resultsUrlOf } from './results.js';

const POLL_MS = 500;
const RETRY_MS = 2000;

/** The batch in the panel. A new object takes the panel over, and the older one's polling stops. */
let shown: { readonly id: string; batch?: BatchView } | undefined;

export function setUpBatch(): void {
  const onBatch = (control: string, what: string, act: (batch: BatchView) => Promise<unknown>): void =>
    byId(control).addEventListener('click', async () => {
      byId('batch-error').textContent = '';
      try {
        if (shown?.batch) await act(shown.batch);
      } catch (error) {
        byId('batch-error').textContent = `Could not ${what}: ${messageOf(error)}`;
        askForKeyIfRefused(error);
      }
    });

  onBatch('cancel', 'cancel the batch', ({ id }) => call('POST', `${batchPath(id)}/cancel`));
  onBatch('regrade', 'grade it again', async ({ id }) => {
    const again = await call<BatchView>('POST', `v1/batches?${new URLSearchParams({ ...chosenOptions(), from: id })}`);
    openBatch(again.id);
  });
  // A link lasts an hour, so it is asked for at the click.
  onBatch('download', 'download the results', async (batch) =>
    download(await resultsUrlOf(batch.id), titleOf(batch) + RESULTS_SUFFIX),
  );
  byId('options').addEventListener('input', showOptions);
}

/** Shows a new batch, and leaves the present one to Back. */
export function openBatch(id: string): void {
  goTo({ batch: id });
  showBatch(id);
  void showRecent();
}

export function showBatch(id: string | undefined): void {
  if (id === shown?.id) return;
  shown = id ? { id } : undefined;
  byId('batch').hidden = !shown;
  if (!shown) return;
  byId('batch-name').textContent = 'Batch';
  for (const part of ['batch-status', 'batch-options', 'batch-error', 'summary']) byId(part).replaceChildren();
  for (const part of ['cancel', 'download', 'regrade', 'progress', 'rejected']) byId(part).hidden = true;
  void follow(shown);
}

async function follow(mine: NonNullable<typeof shown>): Promise<void> {
  for (;;) {
    const batch = await call<BatchView>('GET', batchPath(mine.id)).catch((error: KmovesError) => error);
    if (shown !== mine) return;
    const isFirst = mine.batch === undefined;
    if (batch instanceof Error) {
      const isGone = batch.code === 'not_found';
      byId('batch-status').textContent = isGone
        ? 'There is no such batch: it was deleted, has expired, or is another owner’s.'
        : `${batch.message} Still trying…`;
      if (isGone) return;
    } else {
      mine.batch = batch;
      if (isFirst) chooseOptions(batch.options);
      showProgress(batch);
      if (hasEnded(batch)) return showEnd(batch);
      if (isFirst) byId('batch').scrollIntoView({ block: 'nearest' });
    }
    await new Promise((resolve) => setTimeout(resolve, batch instanceof Error ? RETRY_MS : POLL_MS));
  }
}

function showProgress(batch: BatchView): void {
  const { status, done, total } = batch;
  const progress = byId<HTMLProgressElement>('progress');
  byId('batch-name').textContent = titleOf(batch);
  byId('batch-status').textContent = total ? `${status}: ${grouped(done)} of ${plural(total, 'row')}` : status;
  if (total) progress.value = done / total;
  else progress.removeAttribute('value');
  progress.hidden = hasEnded(batch);
  byId('cancel').hidden = hasEnded(batch);
  showOptions();
}

function showOptions(): void {
  if (!shown?.batch) return;
  const [used, chosen] = [shown.batch.options, chosenOptions()].map(describeOptions);
  byId('batch-options').textContent = `Graded with: ${used}. To grade it again, change the options above.`;
  byId('regrade').hidden = used === chosen;
  byId('regrade').textContent = `Grade ${titleOf(shown.batch)} again with ${chosen}`;
}

function showEnd({ id, summary, error }: BatchView): void {
  if (error) byId('batch-error').textContent = error.message;
  if (summary) {
    byId('summary').replaceChildren(...summaryChart(summary));
    byId('download').hidden = false;
    showRejected(id, summary);
  }
  // Not while the user is typing a case.
  if (!document.activeElement?.matches('#case :is(textarea, #k), #output')) byId('batch').scrollIntoView();
  void showRecent();
}
