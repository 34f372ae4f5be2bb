// Lines of providers' batch results, for one task.
import { tasks } from '../../../lib/index.js';

export const [TASK] = tasks('matchstick-number', { rule: 'segments', count: 1 });
export const RIGHT = `<answer>${TASK.answer}</answer>`;
export const withId = (row) =>
  'recordId' in row || 'key' in row || row.id === TASK.id ? row : { custom_id: TASK.id, ...row };

export const completion = (content, finish_reason = 'stop', more = {}) => ({
  model: 'm',
  choices: [{ index: 0, message: { content, ...more }, finish_reason }],
});
export const openai = (body, status_code = 200) => ({ id: 'request-1', response: { status_code, body }, error: null });
export const anthropic = (text, stop_reason = 'end_turn') => ({
  result: {
    type: 'succeeded',
    message: {
      model: 'm',
      stop_reason,
      content: [
        { type: 'thinking', thinking: RIGHT },
        { type: 'text', text },
      ],
    },
  },
});

export const message = (text, phase) => ({ type: 'message', phase, content: [{ type: 'output_text', text }] });
export const responses = (...output) => openai({ model: 'm', status: 'completed', output });
export const bedrock = (modelOutput) => ({ recordId: TASK.id, modelInput: {}, modelOutput });
export const converse = (text, stopReason = 'end_turn') => ({
  ...bedrock({ output: { message: { content: [{ reasoningContent: { text: RIGHT } }, { text }] } }, stopReason }),
  group: 'm',
});
export const gemini = (text, finishReason = 'STOP') => ({
  key: TASK.id,
  response: {
    modelVersion: 'm',
    candidates: [{ content: { parts: [{ text: RIGHT, thought: true }, { text }] }, finishReason }],
  },
});
