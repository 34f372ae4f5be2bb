import { checkOutputField, type OutputField } from '../../judge/check.js';
import { type Extraction, extractionFor } from '../../judge/extract.js';
import { noAnswer, type Verdict } from '../../judge/verdict.js';
import { invalid } from '../../support/errors.js';
import { printable } from '../../support/wording.js';
import type { BatchOptions } from '../options.js';
import { isMissingReply, type RawRow } from '../read/raw-row.js';
import { objectOf, unlessEmpty } from './model-reply.js';
import type { RowFields } from './row-fields.js';

export type Reply =
  | {
      readonly output: OutputField;
      readonly extraction?: Extraction;
      /** What went wrong with the request. It makes the row a failed request, unless the output has an answer even so. */
      readonly failure?: string;
    }
  | { readonly extracted: string }
  | { readonly verdict: Verdict };

// Why a model stopped. Any other word means that its reply was cut short.
const FINISHED = /^(stop|stop_sequence|end_turn|completed?|eos|eos_token|)$/i;
const REFUSED =
  /^(refusal|content_filter|content_filtered|guardrail_intervened|safety|recitation|blocklist|prohibited_content|spii)$/i;
const BROKE_OFF = /^((network_|server_|internal_)?error|failed|abort(ed)?|cancell?ed|insufficient_system_resource)$/i;

const MAX_MESSAGE_LENGTH = 300;

/** Undefined for a row that is only to be solved. */
export function replyOf(
  raw: RawRow,
  { fields, provider }: RowFields,
  isTask: boolean,
  options: BatchOptions,
): Reply | undefined {
  if (isMissingReply(raw)) return { output: null, failure: 'no reply has this id' };
  if ('verdict' in raw || 'extracted' in raw) return raw;

  const { output, finish_reason: ending } = fields;
  const error = unlessEmpty(fields.error);
  const endsAs = (names: RegExp): boolean => typeof ending === 'string' && names.test(ending);
  if (error !== undefined && output == null) return { output: null, failure: failureFrom(error) };
  if (endsAs(REFUSED)) return { verdict: noAnswer('the model refused') };
  if (ending != null && !endsAs(FINISHED)) {
    const failure = endsAs(BROKE_OFF) ? failureFrom(error ?? ending) : undefined;
    return { output: checkOutputField(output ?? null), extraction: 'cutShort', failure };
  }

  // A reply to a task is prose. Any other output may be a program's.
  const extraction = extractionFor(options) ?? (provider || isTask ? 'extract' : undefined);
  if (output !== undefined) return { output: checkOutputField(output), extraction };
  if (provider)
    throw invalid(
      'the line has no reply in a shape that kmoves knows: say where its text is with --fields output:PATH',
    );
  if (options.mode === 'check') throw invalid('output is missing, and the mode is check');
  return undefined;
}

/** With the provider's own code and message. Anthropic and vLLM wrap them in a second `error`. */
function failureFrom(error: unknown): string {
  const inner = objectOf(error).error ?? error;
  const { code, type, errorCode, message = inner, errorMessage = message } = objectOf(inner);
  const name = [code, type].find((each) => typeof each === 'string') ?? errorCode ?? code;
  const parts = [name, errorMessage].filter((part) => typeof part === 'string' || typeof part === 'number');
  const cause = printable(parts.join(': ').slice(0, MAX_MESSAGE_LENGTH));
  return cause === '' ? 'the request failed' : `the request failed: ${cause}`;
}
