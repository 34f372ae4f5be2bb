import type { BatchView } from '../../batch/engine/view.js';
import { grouped } from '../../support/wording.js';
import { call } from './api.js';
import { problem } from './case-form.js';
import { summaryChart } from './chart.js';
import { byId, element, showError } from './dom.js';

const POLL_MS = 500;
/** The file whose batch is shown. A newer one takes over the panel. */
let shown: File | undefined;

export function setUpBatch(): void {
  const picker = byId('file');
  picker.addEventListener('change', () => {
    void grade(picker.files?.[0]);
    picker.value = ''; // So that the same file can be chosen again.
  });
  // Anywhere on the page: a browser would otherwise leave it to open a file that misses the target.
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      byId('drop').classList.toggle('over', type === 'dragover');
      if (type === 'drop') void grade(event.dataTransfer.files[0]);
    });
  }
}

async function grade(file: File | undefined): Promise<void> {
  if (!file) return;
  shown = file;
  showError('file', '');
  byId('batch').hidden = false;
  byId('batch-name').textContent = file.name;
  byId('summary').replaceChildren();
  showProgress(undefined);
  byId('batch').scrollIntoView({ block: 'nearest' });
  try {
    let batch = await submit(file);
    while (shown === file) {
      showProgress(batch);
      if (batch.endedAt) return showEnd(batch);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      batch = await call('GET', `v1/batches/${batch.id}`);
    }
  } catch (error) {
    if (shown !== file) return;
    byId('batch').hidden = true;
    showError('file', (error as Error).message);
  }
}

async function submit(file: File): Promise<BatchView> {
  const { upload, url } = await call<{ upload: string; url: string }>('POST', 'v1/uploads');
  const stored = await fetch(url, { method: 'PUT', body: file }).catch(() => undefined);
  if (!stored?.ok) throw new Error('The file could not be uploaded.');
  // Rows that name no problem take the one that is chosen above.
  const query = new URLSearchParams({ upload, problem: problem.name, extract: String(byId('extract').checked) });
  return call('POST', `v1/batches?${query}`);
}

function showProgress(batch: BatchView | undefined): void {
  const progress = byId<HTMLProgressElement>('progress');
  const rows = batch?.total ? `: ${grouped(batch.done)} of ${grouped(batch.total)} rows` : '';
  byId('batch-status').textContent = batch ? `${batch.status}${rows}` : 'uploading';
  if (batch?.total) progress.value = batch.done / batch.total;
  else progress.removeAttribute('value');
  progress.hidden = batch?.endedAt !== undefined;

  const cancel = byId('cancel');
  cancel.hidden = !batch || progress.hidden;
  // If the batch ends first, the next poll shows that.
  cancel.onclick = () => call('POST', `v1/batches/${batch?.id}/cancel`).catch(() => {});
}

function showEnd({ summary, resultsUrl, error }: BatchView): void {
  if (error) throw new Error(error.message);
  if (!summary || !resultsUrl) return;
  const link = element('a', { href: resultsUrl, target: '_blank', rel: 'noreferrer' }, 'Download the results');
  byId('summary').replaceChildren(...summaryChart(summary), element('p', {}, link));
}
