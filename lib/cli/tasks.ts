import { findProblem } from '../problems/registry.js';
import { invalid } from '../support/errors.js';
import { grouped, plural } from '../support/wording.js';
import { makeTasks, type Task, type TaskOptions } from '../tasks/tasks.js';
import { seedFor } from './flags.js';
import { printAll, tell } from './io.js';

interface Flags extends TaskOptions, ModelChoice {
  readonly seed?: string;
  readonly format: 'rows' | keyof typeof PROVIDERS;
}

interface ModelChoice {
  readonly model?: string;
  readonly maxTokens?: number;
}

interface Provider {
  /** False where the job names the model. */
  readonly needsModel: boolean;
  /** The most that one batch may hold. */
  readonly limit: { readonly requests: number; readonly bytes: number; readonly at?: string };
  /** The least, if there is one. */
  readonly fewestRequests?: number;
  request(task: Task, choice: ModelChoice): object;
}

interface Size {
  requests: number;
  bytes: number;
  /** The bytes of the longest request. */
  longest: number;
}

/** Anthropic's requests must give a limit, and thinking counts towards it. */
const DEFAULT_MAX_TOKENS = 32_000;

const PROVIDERS = {
  openai: {
    needsModel: true,
    limit: { requests: 50_000, bytes: 200e6 },
    request: ({ id, prompt }, { model, maxTokens }) => ({
      custom_id: id,
      method: 'POST',
      url: '/v1/chat/completions',
      body: { model, max_completion_tokens: maxTokens, messages: [{ role: 'user', content: prompt }] },
    }),
  },
  anthropic: {
    needsModel: true,
    limit: { requests: 100_000, bytes: 256e6 },
    request: ({ id, prompt }, { model, maxTokens = DEFAULT_MAX_TOKENS }) => ({
      custom_id: id,
      params: { model, max_tokens: maxTokens, messages: [{ role: 'user', content: prompt }] },
    }),
  },
  bedrock: {
    needsModel: false,
    // These are quotas, which differ for some models and accounts.
    limit: { requests: 50_000, bytes: 1e9 },
    fewestRequests: 100,
    request: ({ id, prompt }, { maxTokens }) => ({
      recordId: id,
      modelInput: {
        messages: [{ role: 'user', content: [{ text: prompt }] }],
        inferenceConfig: maxTokens && { maxTokens },
      },
    }),
  },
  gemini: {
    needsModel: false,
    // The Gemini API itself takes 2 GB, and any number of requests.
    limit: { requests: 200_000, bytes: 1e9, at: 'Vertex' },
    request: ({ id, prompt }, { maxTokens }) => ({
      key: id,
      request: {
        contents: [{ role: 'user', parts: [{ text: prompt }] }],
        generationConfig: maxTokens && { maxOutputTokens: maxTokens },
      },
    }),
  },
} satisfies Record<string, Provider>;

export function run(problem: string, flags: Flags): void {
  const { format, model, maxTokens } = flags;
  const provider: Provider | undefined = format === 'rows' ? undefined : PROVIDERS[format];
  if (!provider && (model ?? maxTokens) !== undefined)
    throw invalid("--model and --max-tokens are for a provider's requests: add --format");
  if (provider?.needsModel && !model) throw invalid(`--format ${format} needs --model`);
  if (!provider?.needsModel && model) tell(`warning: a ${format} job names its own model, so --model is not used.`);

  const made = makeTasks(findProblem(problem), { ...flags, seed: seedFor(flags.seed) });
  const size: Size = { requests: 0, bytes: 0, longest: 0 };
  function* lines(): Generator<string> {
    for (const task of made) {
      const line = `${JSON.stringify(provider?.request(task, flags) ?? task)}\n`;
      const bytes = Buffer.byteLength(line);
      size.requests++;
      size.bytes += bytes;
      size.longest = Math.max(size.longest, bytes);
      yield line;
    }
  }
  printAll(lines());
  const misfit = provider && whyNoBatch(provider, format, size);
  if (misfit) tell(`warning: ${misfit}`);
}

function whyNoBatch(provider: Provider, name: string, { requests, bytes, longest }: Size): string | undefined {
  const { limit, fewestRequests = 1 } = provider;
  if (requests < fewestRequests)
    return `a ${name} job usually needs ${fewestRequests} requests or more. Raise --count.`;
  if (requests <= limit.requests && bytes <= limit.bytes) return undefined;
  // The parts are even, so that the last is not too small for a job. Providers want their names to end in .jsonl.
  const parts = Math.ceil(requests / Math.min(limit.requests, Math.floor(limit.bytes / longest)));
  const split = `split -l ${Math.ceil(requests / parts)} FILE part- && for f in part-??; do mv $f $f.jsonl; done`;
  return `${plural(requests, 'request')} in ${grouped(Math.ceil(bytes / 1e6))} MB are more than one ${name} batch may hold${limit.at ? ` at ${limit.at}` : ''}. Cut the file with "${split}", send each part as a batch, and join the results with cat.`;
}
