import type { ProblemListing } from '../../http/reply-schemas.js';
import { byId, element } from './dom.js';

const PROBLEMS: readonly ProblemListing[] = JSON.parse(byId('problems').textContent ?? '[]');
const text = byId<HTMLTextAreaElement>('text');
const k = byId('k');

export let problem = PROBLEMS.find(({ picture }) => picture === 'matchsticks') ?? PROBLEMS[0];

/** The case as the API takes it. The server is the judge of whatever does not look like a plain string. */
export function caseFields(): Record<string, string> {
  const written = text.value.trim();
  return /\s/.test(written) ? { input: written } : { [problem.field]: written, k: k.value.trim() };
}

export function setUpCaseForm(onChange: () => void): void {
  const changed = (): void => {
    const link = `#${new URLSearchParams({ problem: problem.name, text: text.value, k: k.value })}`;
    history.replaceState(null, '', link);
    byId<HTMLAnchorElement>('share').href = link;
    byId('share-note').textContent = '';
    onChange();
  };
  const fill = (input: string): void => {
    text.value = input;
    splitWholeCase();
    changed();
  };

  function choose(chosen: ProblemListing): void {
    problem = chosen;
    byId(`problem-${chosen.name}`).checked = true;
    byId('description').textContent = chosen.description;
    byId('text-label').textContent = chosen.picture === 'matchsticks' ? 'Digits' : `String (${chosen.field})`;
    byId('rule-choice').hidden = chosen.rules.length === 0;
    byId('rule').replaceChildren(...chosen.rules.map((rule) => element('option', {}, rule)));
    const samples = [...new Set(chosen.samples.map(({ input }) => input))].map((input) => {
      const [, moves, string] = input.split(/\s+/);
      const button = element('button', { type: 'button' }, `${string}, k=${moves}`);
      button.addEventListener('click', () => fill(input));
      return button;
    });
    byId('samples').replaceChildren(...samples);
  }

  function followLink(): void {
    const link = new URLSearchParams(location.hash.slice(1));
    choose(PROBLEMS.find(({ name }) => name === link.get('problem')) ?? problem);
    k.value = link.get('k') ?? '';
    fill(link.get('text') ?? problem.samples[0].input);
  }

  for (const listed of PROBLEMS) {
    const radio = element('input', { type: 'radio', name: 'problem', id: `problem-${listed.name}`, class: 'unseen' });
    radio.addEventListener('change', () => {
      choose(listed);
      fill(listed.samples[0].input);
    });
    byId('problem-choice').append(element('label', {}, radio, listed.title));
  }
  text.addEventListener('input', () => {
    splitWholeCase();
    changed();
  });
  k.addEventListener('input', changed);
  byId('case').addEventListener('submit', (event) => event.preventDefault());
  byId('share').addEventListener('click', copyLink);
  addEventListener('hashchange', followLink);
  followLink();
}

/** A whole case in the text field, as contest text or JSON, is spread over the two fields. */
function splitWholeCase(): void {
  const json = parseObject(text.value);
  const [, n, moves, string] = /^(\d+)\s+(\d+)\s+(\S+)$/.exec(String(json.input ?? text.value).trim()) ?? [];
  if (string?.length === Number(n)) [text.value, k.value] = [string, moves];
  else if (typeof json[problem.field] === 'string')
    [text.value, k.value] = [String(json[problem.field]), String(json.k ?? '')];
}

function parseObject(written: string): Record<string, unknown> {
  try {
    return { ...(written.trim().startsWith('{') && JSON.parse(written)) };
  } catch {
    return {};
  }
}

async function copyLink(event: Event): Promise<void> {
  event.preventDefault();
  try {
    await navigator.clipboard.writeText(location.href);
    byId('share-note').textContent = 'Copied.';
  } catch {
    byId('share-note').textContent = 'The address bar has the link.';
  }
}
