import { useLayoutEffect, useState } from 'preact/hooks';
import { MAY_HAVE_STARTED, useBatch, useRefusal } from '../api.js';
import { Button, download } from '../controls.js';
import { useShared } from '../state.js';
import { describeOptions, OptionControls, type Options } from './options.js';
import { canRetry, isUnfinished, type Upload } from './upload.js';
import { standingOf, whyItFailed } from './wording.js';

const SAMPLE_ROWS = `id,group,digits,k,output
a,careful,508,2,1598
b,careful,2026,5,715959
c,careful,41,1,71
a,hasty,508,2,1798
b,hasty,2026,5,"It is 715,959."
c,hasty,41,1,71
`;
const SAMPLE = new File([SAMPLE_ROWS], 'sample.csv');

export function Uploader({ onFiles }: { onFiles: (files: Iterable<File>, options: Options) => void }) {
  const [options, setOptions] = useState<Options>({});
  const [isOver, setOver] = useState(false);

  function choose({ currentTarget: picker }: { currentTarget: HTMLInputElement }) {
    onFiles(picker.files ?? [], options);
    picker.value = ''; // So that the same file can be chosen again.
  }

  // Anywhere on the page: a browser would otherwise leave it to open a file that misses the target.
  useLayoutEffect(() => {
    function drag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') onFiles(event.dataTransfer.files, options);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, drag, { signal: listening.signal });
    return () => listening.abort();
  });

  return (
    <section class="card">
      <h2>Grade a batch</h2>
      <label id="drop" class={isOver ? 'over' : ''}>
        <strong>Drop files here, or choose them</strong>
        <span class="quiet">JSON Lines, a JSON array or CSV, gzipped or not</span>
        <input id="file" type="file" multiple onChange={choose} />
      </label>
      <p class="quiet">
        The columns are <code>s</code> or <code>digits</code>, <code>k</code> and <code>output</code>, and if you like{' '}
        <code>id</code>, <code>group</code> and <code>rule</code>. OpenAI's, Anthropic's, Bedrock's and Gemini's batch
        results for <code>kmoves tasks</code> work as they are.
      </p>
      <div class="actions small">
        <Button label="Grade a sample" onClick={() => onFiles([SAMPLE], options)} />
        <Button label="Download the sample" onClick={() => download(SAMPLE, SAMPLE.name)} />
      </div>
      <OptionControls id="options" legend="Options for the next files" options={options} onChange={setOptions} />
    </section>
  );
}

type StatusProps = { uploads: readonly Upload[]; onRetry: () => void; onCancel: () => void };

export function UploadStatus({ uploads, onRetry, onCancel }: StatusProps) {
  return (
    <div id="uploads">
      <div id="files" role="status">
        {uploads.map((upload) => (
          <FileOutcome key={upload.id} upload={upload} />
        ))}
      </div>
      <div class="actions small">
        {uploads.some(canRetry) && <Button label="Try again" onClick={onRetry} />}
        {uploads.some(isUnfinished) && <Button label="Cancel the upload" onClick={onCancel} />}
      </div>
    </div>
  );
}

function FileOutcome({ upload }: { upload: Upload }) {
  const { text, isError } = useOutcome(upload);
  return <p class={isError ? 'error' : 'quiet'}>{`${upload.file.name}: ${text}`}</p>;
}

function useOutcome({ key, status, mayHaveBatch }: Upload): { text: string; isError?: boolean } {
  const isOwn = key === useShared().key;
  const { batch } = useBatch(isOwn && status.is === 'sent' ? status.batchId : undefined);
  const isLetIn = useRefusal(key).data === '';
  switch (status.is) {
    case 'waiting':
    case 'uploading':
    case 'cancelling':
      return { text: `${status.is}…` };
    case 'refused':
      return {
        text: isLetIn
          ? 'refused earlier, but it can be tried again now'
          : 'waiting for a valid key, at the top of the page…',
      };
    case 'stalled':
      return { text: status.why, isError: true };
    case 'failed':
      return { text: mayHaveBatch ? `${status.why} ${MAY_HAVE_STARTED}` : status.why, isError: true };
    case 'cancelled':
      return mayHaveBatch
        ? { text: `It will not be sent again. ${MAY_HAVE_STARTED}`, isError: true }
        : { text: 'cancelled' };
    case 'sent': {
      if (!batch) return { text: isOwn ? 'sent' : 'sent with the earlier key' };
      const failure = whyItFailed(batch);
      // The options tell this batch from one that grades the same file again.
      return {
        text: `${failure ?? standingOf(batch)} (${describeOptions(batch.options)})`,
        isError: Boolean(failure),
      };
    }
  }
}
