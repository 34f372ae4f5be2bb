import type { BatchView } from '../../../batch/engine/view.js';
import { optionsOfFlags } from '../../../batch/options.js';
import { MAX_FILE_BYTES } from '../../../support/limits.js';
import { grouped } from '../../../support/wording.js';
import { call, isKeyRefusal } from '../api.js';
import { byId, download, showError } from '../dom.js';
import { askForKeyIfRefused } from '../key.js';
import { chosenOptions } from './options.js';
import { openBatch } from './panel.js';

const SAMPLE = `id,group,digits,k,output
a,careful,508,2,1598
b,careful,2026,5,715959
c,careful,41,1,71
a,hasty,508,2,1798
b,hasty,2026,5,"It is 715,959."
c,hasty,41,1,71
`;

/** Each file becomes a batch of its own, in turn. The first is the one being uploaded, or waiting for a key. */
const waiting: { file: File; options: Record<string, string> }[] = [];
let uploading: AbortController | undefined;
let failures: string[] = [];

export function setUpUploads(): void {
  const picker = byId('file');
  picker.addEventListener('change', () => {
    enqueue([...(picker.files ?? [])]);
    picker.value = ''; // So that the same file can be chosen again.
  });
  // Anywhere on the page: a browser would otherwise leave it to open a file that misses the target.
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      byId('drop').classList.toggle('over', type === 'dragover');
      if (type === 'drop') enqueue([...event.dataTransfer.files]);
    });
  }
  byId('sample').addEventListener('click', () => enqueue([new File([SAMPLE], 'sample.csv')]));
  byId('sample-file').addEventListener('click', () => download(new Blob([SAMPLE]), 'sample.csv'));
  byId('cancel-upload').addEventListener('click', () => {
    uploading?.abort();
    const names = waiting.splice(0).map(({ file }) => file.name);
    showStatus(`Cancelled: ${names.join(', ')}.`);
    picker.focus();
  });
  addEventListener('beforeunload', (event) => uploading && event.preventDefault());
}

function enqueue(files: readonly File[]): void {
  if (waiting.length === 0) failures = [];
  waiting.push(...files.map((file) => ({ file, options: chosenOptions() })));
  byId('drop').scrollIntoView({ block: 'nearest' });
  resumeUploads();
}

function showStatus(message: string): void {
  byId('upload-status').textContent = message;
  byId('cancel-upload').hidden = waiting.length === 0;
  showError('file', failures.join(' '));
}

export function resumeUploads(): void {
  if (waiting.length === 0) return;
  const others = waiting.slice(1).map(({ file }) => file.name);
  showStatus(`Uploading ${waiting[0].file.name}…${others.length > 0 ? ` Then: ${others.join(', ')}.` : ''}`);
  if (!uploading) void uploadFirst();
}

async function uploadFirst(): Promise<void> {
  const [{ file, options }] = waiting;
  uploading = new AbortController();
  const { signal } = uploading;
  const outcome = await submit(file, options, signal).catch((error: Error) => error);
  uploading = undefined;

  if (!signal.aborted && isKeyRefusal(outcome)) {
    showStatus(`${file.name} is waiting for a valid key, at the top of the page.`);
    askForKeyIfRefused(outcome);
    return;
  }
  if (!signal.aborted) {
    waiting.shift();
    if (outcome instanceof Error) failures.push(`${file.name}: ${outcome.message}`);
    showStatus('');
  }
  if (!(outcome instanceof Error)) openBatch(outcome.id);
  resumeUploads();
}

async function submit(file: File, options: Record<string, string>, signal: AbortSignal): Promise<BatchView> {
  optionsOfFlags(options); // A wrong option should not cost an upload.
  if (file.size > MAX_FILE_BYTES) throw new Error(`The file is over ${grouped(MAX_FILE_BYTES)} bytes; split it.`);
  const { upload, url } = await call<{ upload: string; url: string }>('POST', 'v1/uploads', { signal });
  const headers = { 'content-type': 'application/octet-stream' };
  const stored = await fetch(url, { method: 'PUT', body: file, headers, signal }).catch(() => undefined);
  if (!stored?.ok) throw new Error('The file could not be uploaded.');
  return call('POST', `v1/batches?${new URLSearchParams({ ...options, upload, name: file.name })}`);
}
