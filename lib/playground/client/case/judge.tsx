import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Case } from '../../../cases/case.js';
import { checkOutput, checkReply } from '../../../judge/check.js';
import { describeVerdict } from '../../../judge/verdict.js';
import { namedRules } from '../../../problems/registry.js';
import { outcomeOf, reasonOf } from '../batch/results.js';
import { Badge, Button, onValue, Select, Status } from '../controls.js';
import { useShared } from '../state.js';
import { shortened } from './wording.js';

type Ruling = { readonly outcome?: string; readonly reason: string; readonly taken?: string };

function judge(parsed: Case | undefined, rule: string | null, output: string): Ruling {
  if (!parsed) return { reason: 'Mend the case above first.' };
  if (!parsed.problem.rules.includes(rule)) return { reason: 'The case names an unknown rule. Choose one.' };
  const exact = checkOutput({ ...parsed, rule }, output);
  const verdict = exact.verdict === 'malformed' ? checkReply({ ...parsed, rule }, output, 'extract') : exact;
  const taken = verdict.extracted === output.trim() ? undefined : verdict.extracted;
  return { outcome: verdict.verdict, reason: describeVerdict(verdict), taken };
}

export function Judge({ parsed }: { parsed?: Case }) {
  const { address, amend, judgedRow: row } = useShared();
  const rules = namedRules(address.problem);
  const rule = rules.length > 0 ? (address.rule ?? rules[0]) : null;
  const [output, setOutput] = useState('');
  const [ruling, setRuling] = useState<Ruling>();
  const card = useRef<HTMLElement>(null);

  // A verdict is about one case, rule and output, so any change removes it.
  useLayoutEffect(() => setRuling(undefined), [parsed, rule]);
  function edit(typed: string) {
    setOutput(typed);
    setRuling(undefined);
  }

  useLayoutEffect(() => {
    if (!row) return;
    const lack = row.extracted === undefined ? '. The results do not hold this row’s output: paste it here.' : '';
    setOutput(row.extracted ?? '');
    setRuling({ outcome: outcomeOf(row), reason: reasonOf(row) + lack });
    card.current?.querySelector('textarea')?.focus({ preventScroll: true });
    // The verdict must be drawn first, to be in view.
    requestAnimationFrame(() => card.current?.scrollIntoView({ block: 'end' }));
  }, [row]);

  return (
    <section id="check" class="card" ref={card}>
      <h2>Judge your output</h2>
      <div class="field">
        <label for="output">Your output, or a model’s reply</label>
        <textarea id="output" spellcheck={false} autocapitalize="none" value={output} onInput={onValue(edit)} />
      </div>
      <div class="actions">
        <Button label="Judge" class="primary" onClick={() => setRuling(judge(parsed, rule, output))} />
        {rule !== null && (
          <label for="rule">
            under <Select id="rule" choices={rules} value={rule} onChoose={(chosen) => amend({ rule: chosen })} />
          </label>
        )}
      </div>
      <p id="verdict" role="status">
        {ruling?.outcome && <Badge outcome={ruling.outcome} />}
        {ruling?.reason}
      </p>
      <Status id="taken">
        {ruling?.taken &&
          `"${shortened(ruling.taken)}" was taken from the reply. A contest’s judge would want that alone.`}
      </Status>
    </section>
  );
}
