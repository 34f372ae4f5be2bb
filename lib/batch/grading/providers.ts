import { isRecord } from '../../support/json.js';
import { quote } from '../../support/wording.js';
import type { Fields } from '../fields.js';
import { type ModelReply, objectOf, readBody, unlessEmpty } from './model-reply.js';

// A line of a provider's batch results has an id, and either an error or the body of the model's reply.

export interface ProviderLine extends ModelReply {
  /** Left out where a team's own script could as well have written the line. */
  readonly name?: string;
  readonly id: unknown;
  /** All the fields that the provider writes on the line. */
  readonly ownFields: readonly string[];
  readonly model: unknown;
  /** The request's HTTP status, where the line has it apart from its error. */
  readonly status?: unknown;
}

interface Provider extends Pick<ProviderLine, 'ownFields'> {
  nameOn?(line: Fields): string | undefined; // For a shape that others write too.
  /** The request's id. */
  idIn(line: Fields): unknown;
  /** Undefined if the line is not this provider's. */
  open(line: Fields): { readonly error?: unknown; readonly body?: unknown; readonly status?: unknown } | undefined;
}

const VERTEX_FIELDS = ['request', 'status', 'processed_time'];
/** A team's own log may have a `request` and a `status` too. Vertex leaves its status empty when all went well. */
const SUCCESS = /^(2\d\d\b|(ok|done|finished|completed?|success(ful)?|succeeded)$)/i;

/** A plain row may have a `key` or a `status` too, but none of these objects. */
const tellsOfRequest = ({ request, response, error }: Fields): boolean => [request, response, error].some(isRecord);

/** Vertex puts its error in `status`, beside an empty response. */
function errorOn(line: Fields): unknown {
  const { response, error, status } = line;
  const saysSuccess = typeof status !== 'object' && SUCCESS.test(String(status));
  const mayBeInStatus = !unlessEmpty(response) && tellsOfRequest(line) && !saysSuccess;
  return unlessEmpty(error) ?? (mayBeInStatus ? unlessEmpty(status) : undefined);
}

const PROVIDERS: Readonly<Record<string, Provider>> = {
  anthropic: {
    idIn: (line) => line.custom_id,
    ownFields: ['id', 'custom_id', 'result'],
    open({ result }) {
      const { type, message, error } = objectOf(result);
      if (type === 'errored' || type === 'canceled' || type === 'expired') return { error: unlessEmpty(error) ?? type };
      return type === undefined ? undefined : { body: message };
    },
  },
  // vLLM, and Vertex for Claude, write the same, but may put the body in place of the response.
  openai: {
    nameOn({ request, response }) {
      if (objectOf(request).anthropic_version) return 'anthropic';
      const { status_code, body, choices } = objectOf(response);
      return response === null || (status_code ?? body ?? choices) ? 'openai' : undefined;
    },
    idIn: (line) => line.custom_id,
    ownFields: ['id', 'custom_id', 'response', 'error', ...VERTEX_FIELDS],
    open(line) {
      const { response } = line;
      const error = 'output' in line ? unlessEmpty(line.error) : errorOn(line); // Vertex writes no `output`.
      if (!isRecord(response)) return response !== undefined || error ? { error } : undefined;
      const body = objectOf(response.body ?? response);
      const status = response.status_code ?? 200;
      const isOk = status === 200 || status === '200';
      return { body, status, error: error ?? (!isOk && { code: `status ${quote(status)}`, ...body }) };
    },
  },
  bedrock: {
    idIn: (line) => line.recordId,
    ownFields: ['recordId', 'modelInput', 'modelOutput', 'error'],
    open: ({ modelInput, modelOutput, error }) =>
      (modelOutput ?? error ?? modelInput) === undefined ? undefined : { body: modelOutput, error },
  },
  // Vertex writes the same for Gemini.
  gemini: {
    idIn: ({ metadata, key = objectOf(metadata).key }) => key, // Inline results have it in `metadata`.
    ownFields: ['key', 'metadata', 'response', 'error', ...VERTEX_FIELDS],
    open: (line) => (tellsOfRequest(line) ? { body: line.response, error: errorOn(line) } : undefined),
  },
};

/** Undefined if the row is no provider's. */
export function readProviderLine(row: Fields): ProviderLine | undefined {
  if (row.output != null) return undefined;
  for (const name in PROVIDERS) {
    const { nameOn, idIn, ownFields, open } = PROVIDERS[name];
    const id = idIn(row);
    const opened = id === undefined ? undefined : open(row);
    if (!opened) continue;
    const body = objectOf(opened.body);
    const reply = readBody(body);
    const error = unlessEmpty(opened.error) ?? unlessEmpty(body.error) ?? unlessEmpty(reply.error);
    const model = body.model ?? body.modelVersion ?? body.model_version;
    // Text beside an error is what the model had written when its request broke off.
    const ending = error !== undefined && reply.text !== undefined ? 'error' : reply.ending;
    return { ...reply, name: nameOn ? nameOn(row) : name, id, ownFields, model, status: opened.status, ending, error };
  }
  return undefined;
}
