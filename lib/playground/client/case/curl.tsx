import type { Case } from '../../../cases/case.js';
import { formatContestText } from '../../../cases/contest-text.js';
import { Button, download } from '../controls.js';

/** Past this, a case is no longer something to paste into a shell. */
const LONGEST_INLINE_CASE = 1000;

/** A checked case holds only its alphabet and digits, so quoting it for the shell is safe. */
export function Curl({ parsed }: { parsed: Case }) {
  const { problem, text, k } = parsed;
  const isInline = text.length <= LONGEST_INLINE_CASE;
  const body = isInline ? `'${text.length} ${k} ${text}'` : '@case.txt';
  const commands = problem.rules.map((rule) => {
    const url = new URL(`v1/${problem.name}/solve${rule ? `?rule=${rule}` : ''}`, location.href);
    return `curl -s '${url}' -H "Authorization: Bearer $KMOVES_API_KEY" --data-binary ${body}`;
  });
  const save = () => download(new Blob([formatContestText(parsed, true)]), 'case.txt');
  return (
    <section class="card">
      <h2>The same case over HTTP</h2>
      <pre id="curl">{commands.join('\n\n')}</pre>
      {!isInline && <Button label="Download case.txt" onClick={save} />}
    </section>
  );
}
