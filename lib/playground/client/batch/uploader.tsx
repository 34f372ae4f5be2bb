import { useLayoutEffect, useState } from 'preact/hooks';
import { useBatch } from '../api.js';
import { Button, download, Status } from '../controls.js';
import { useShared } from '../state.js';
import { OptionControls, type Options } from './options.js';
import { isPending, type Upload } from './uploads.js';
import { failureOf } from './wording.js';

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

export function UploadStatus({ uploads, onCancel }: { uploads: readonly Upload[]; onCancel: () => void }) {
  const { key } = useShared();
  const [first, ...others] = uploads.filter(isPending);
  const lists = {
    Then: others,
    Cancelling: uploads.filter(({ stage }) => stage === 'cancelling'),
    Cancelled: uploads.filter(({ stage }) => stage === 'cancelled'),
    'Sent with the earlier key': uploads.filter((upload) => upload.batchId && upload.key !== key),
  };
  const sentences = Object.entries(lists)
    .filter(([, some]) => some.length > 0)
    .map(([heading, some]) => `${heading}: ${some.map(({ file }) => file.name).join(', ')}.`);
  if (first?.stage === 'refused') sentences.unshift(`${first.file.name} needs a valid key, at the top of the page.`);
  else if (first) sentences.unshift(`Uploading ${first.file.name}…`);
  return (
    <div id="uploads">
      <div class="actions small">
        <Status id="upload-status">{sentences.join(' ')}</Status>
        {first && <Button label="Cancel the upload" onClick={onCancel} />}
      </div>
      <div id="file-error" class="error" role="alert">
        {uploads.map((upload) => (
          <FileFailure key={upload.canceller} upload={upload} />
        ))}
      </div>
    </div>
  );
}

/** The batch that is open shows its own failure. */
function FileFailure({ upload: { file, fault, batchId } }: { upload: Upload }) {
  const { batch } = useBatch(batchId === useShared().address.batch ? undefined : batchId);
  const message = fault ?? (batch && failureOf(batch));
  return message ? <p>{`${file.name}: ${message}`}</p> : null;
}
