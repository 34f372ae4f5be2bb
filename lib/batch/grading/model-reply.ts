import { isRecord } from '../../support/json.js';
import type { Fields } from '../fields.js';

// The body of a model's reply, in each API's shape. Any field may hold any JSON value.

export interface ModelReply {
  /** Left out if the body has no shape that kmoves knows. */
  readonly text?: string;
  /** Why the model stopped, in the API's own word. */
  readonly ending: unknown;
  readonly error?: unknown;
  readonly hasSeveralChoices?: boolean;
  /** For the APIs whose ending may not say so. */
  readonly callsTool?: boolean;
}

/** Tools write "no error" as null, false, "" or {}, and as an object of such values. */
export function unlessEmpty(value: unknown): unknown {
  const parts = typeof value === 'object' ? Object.values(value ?? {}) : [value];
  return parts.some((part) => (typeof part === 'string' ? part.trim() : part)) ? value : undefined;
}

export const objectOf = (value: unknown): Fields => (isRecord(value) ? value : {});
const objectsOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(objectOf) : []);
const firstChoice = (all: readonly Fields[]): Fields => all.find(({ index = 0 }) => index === 0) ?? all[0] ?? {};

/** Gemini leaves `candidates` out if the model wrote nothing. Any other field than these may hold a reply. */
const GEMINI_METADATA = /^(usage_?metadata|model_?version|response_?id|create_?time|prompt_?feedback|sdk_\w+)$/i;
const hasOnlyUsage = (body: Fields): boolean =>
  isRecord(body.usageMetadata ?? body.usage_metadata) &&
  Object.keys(body).every((name) => GEMINI_METADATA.test(name) || !unlessEmpty(body[name]));

/** Each gives undefined for a body of another shape. */
const READERS: Readonly<Record<string, (body: Fields) => ModelReply | undefined>> = {
  completion({ choices }) {
    if (!Array.isArray(choices)) return undefined;
    const { message, text, finish_reason, stop_reason, error } = firstChoice(objectsOf(choices));
    const { content = text, refusal, tool_calls } = objectOf(message);
    // Mistral's bodies on Bedrock call the ending `stop_reason`.
    const ending = refusal ? 'refusal' : finish_reason === undefined ? stop_reason : finish_reason;
    const callsTool = objectsOf(tool_calls).length > 0;
    return { text: textOf(content), ending, error, hasSeveralChoices: choices.length > 1, callsTool };
  },

  openaiResponse({ output, status, incomplete_details }) {
    if (!Array.isArray(output)) return undefined;
    const messages = objectsOf(output).filter(({ type, phase }) => type === 'message' && phase !== 'commentary');
    const final = messages.filter(({ phase }) => phase === 'final_answer');
    const contents = (final.length > 0 ? final : messages).map(({ content }) => content);
    const isRefused = contents.flatMap(objectsOf).some(({ type }) => type === 'refusal');
    const ending = isRefused ? 'refusal' : (objectOf(incomplete_details).reason ?? status);
    const callsTool = objectsOf(output).some(({ type }) => type === 'function_call');
    return { text: contents.map(textOf).join('\n'), ending, callsTool };
  },

  anthropic: ({ content, stop_reason }) =>
    content === undefined ? undefined : { text: textOf(content), ending: stop_reason },

  converse({ output, stopReason }) {
    const { message } = objectOf(output);
    return isRecord(message) ? { text: textOf(message.content), ending: stopReason } : undefined;
  },

  // Google's Python SDK writes the names with underscores.
  gemini(body) {
    const { candidates, prompt_feedback, promptFeedback = prompt_feedback } = body;
    const { block_reason, blockReason = block_reason } = objectOf(promptFeedback);
    if (blockReason) return { text: '', ending: 'refusal' };
    if (!Array.isArray(candidates) && !hasOnlyUsage(body)) return undefined;
    const { content, finish_reason, finishReason = finish_reason } = firstChoice(objectsOf(candidates));
    const { parts } = objectOf(content);
    const callsTool = objectsOf(parts).some((part) => part.functionCall ?? part.function_call);
    return {
      text: textOf(parts),
      ending: finishReason,
      hasSeveralChoices: objectsOf(candidates).length > 1,
      callsTool,
    };
  },
};

export function readBody(body: Fields): ModelReply {
  for (const read of Object.values(READERS)) {
    const reply = read(body);
    if (reply) return reply;
  }
  return { ending: body.finish_reason ?? body.stop_reason };
}

/** `content` is a string or a list of parts. A thought or a tool call gives no text, but parts the texts around it. */
function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  const texts = objectsOf(content).map(({ type = 'text', text, thought }) =>
    (type === 'text' || type === 'output_text') && typeof text === 'string' && !thought ? text : '\n',
  );
  return texts.join('');
}
