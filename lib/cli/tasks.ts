import { findProblem } from '../problems/registry.js';
import { invalid } from '../support/errors.js';
import { makeTasks, type Task, type TaskOptions } from '../tasks/tasks.js';
import { seedFor } from './flags.js';
import { printAll } from './io.js';

/** Anthropic's requests must give a limit. */
const DEFAULT_MAX_TOKENS = 8192;

interface Flags extends TaskOptions, ModelChoice {
  readonly seed?: string;
  readonly format: keyof typeof FORMATS;
}

interface ModelChoice {
  readonly model?: string;
  readonly maxTokens?: number;
}

const messagesOf = ({ prompt }: Task): object[] => [{ role: 'user', content: prompt }];

const FORMATS = {
  rows: (task: Task): object => task,
  openai: (task: Task, { model, maxTokens }: ModelChoice): object => ({
    custom_id: task.id,
    method: 'POST',
    url: '/v1/chat/completions',
    body: { model, max_completion_tokens: maxTokens, messages: messagesOf(task) },
  }),
  anthropic: (task: Task, { model, maxTokens = DEFAULT_MAX_TOKENS }: ModelChoice): object => ({
    custom_id: task.id,
    params: { model, max_tokens: maxTokens, messages: messagesOf(task) },
  }),
};

export function run(problem: string, flags: Flags): void {
  const { format, model, maxTokens } = flags;
  if (format !== 'rows' && !model) throw invalid(`--format ${format} needs --model`);
  if (format === 'rows' && (model ?? maxTokens) !== undefined) {
    throw invalid('--model and --max-tokens are for --format openai or anthropic');
  }
  const made = makeTasks(findProblem(problem), { ...flags, seed: seedFor(flags.seed) });
  function* lines(): Generator<string> {
    for (const task of made) yield `${JSON.stringify(FORMATS[format](task, flags))}\n`;
  }
  printAll(lines());
}
