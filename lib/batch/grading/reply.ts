import { checkOutputField, type Extraction, extractionFor, type OutputField } from '../../judge/submission.js';
import { noAnswer, type Verdict } from '../../judge/verdict.js';
import { invalid } from '../../support/errors.js';
import { printable, quote } from '../../support/wording.js';
import type { BatchOptions } from '../options.js';
import { isMissingReply, type RawRow } from '../read/raw-row.js';
import { objectOf, unlessEmpty } from './model-reply.js';
import type { RowFields } from './row-fields.js';

/** `instead` says that an error, or no line at all, came in place of a whole reply. */
export type Reply = (Output | { readonly extracted: string } | { readonly verdict: Verdict }) & {
  readonly instead?: 'requestError' | 'noLine';
};

interface Output {
  readonly output: OutputField;
  readonly extraction?: Extraction;
  /** What went wrong with the request. It makes the row a failed request, unless the output has an answer even so. */
  readonly failure?: string;
  /** Its ending or its error tells of a limit on its length. */
  readonly hitLimit?: boolean;
  /** Its ending, quoted, if it counts as cut short only because kmoves does not know that ending. */
  readonly unknownEnding?: string;
}

// Why a model stopped. Any other word means that its reply was cut short.
const FINISHED = /^(stop|stop_sequence|end_turn|completed?|eos|eos_token|)$/i;
const CALLED_TOOL = /^(tool_use|tool_calls|function_call)$/i;
const REFUSED =
  /^(refusal|content_filter|content_filtered|guardrail_intervened|safety|recitation|blocklist|prohibited_content|spii)$/i;
const BROKE_OFF = /^((network_|server_|internal_)?error|failed|abort(ed)?|cancell?ed|insufficient_system_resource)$/i;
const HIT_LIMIT = /length|limit|max.{0,12}tokens|truncated/i;

/** The HTTP statuses that tell of the account or the server. A message may start with its status, or name it. */
const NEVER_THE_MODELS = /(^|(code|status|http):? )(401|403|429|5\d\d)\b/i;
// What any other error may say that makes it the model's own doing. An account's limits on tokens are not the model's.
const SAYS_CUT_OFF =
  /^(?!.*\b(rate|quota|enqueued|per (min|day)))(?=.*(reached|incomplete)).*(max\w*tokens|(output|token|length) limit)/i;
const SAYS_FILTERED =
  /content[ _](filter(ing)?\b|policy|management)|flagged|prohibited_content|moderation_blocked|safety reasons/i;

const STATUS_FIELDS = ['code', 'errorCode', 'status', 'status_code', 'statusCode'];
const MAX_MESSAGE_LENGTH = 300;
const REFUSAL = noAnswer('the model refused');

/** Undefined for a row that is only to be solved. */
export function replyOf(raw: RawRow, read: RowFields, isTask: boolean, options: BatchOptions): Reply | undefined {
  if (isMissingReply(raw)) return { output: null, failure: 'no reply has this id', instead: 'noLine' };
  if ('verdict' in raw || 'extracted' in raw) return raw;

  const { fields, provider } = read;
  const { output } = fields;
  const ending = endingIn(fields.finish_reason);
  const error = unlessEmpty(fields.error);
  const endsAs = (names: RegExp): boolean => typeof ending === 'string' && names.test(ending);
  if ((error !== undefined && output == null) || endsAs(BROKE_OFF))
    return brokenOff(output, error ?? fields.finish_reason, provider?.status);
  if (endsAs(REFUSED)) return { verdict: REFUSAL };
  if (ending != null && !endsAs(FINISHED) && !endsAs(CALLED_TOOL)) {
    const hitLimit = endsAs(HIT_LIMIT);
    const unknownEnding = hitLimit ? undefined : quote(ending, MAX_MESSAGE_LENGTH);
    return { output: checkOutputField(output ?? null), extraction: 'cutShort', hitLimit, unknownEnding };
  }
  const isBlank = output === null || (typeof output === 'string' && output.trim() === '');
  if (isBlank && (provider?.callsTool || endsAs(CALLED_TOOL)))
    return { verdict: noAnswer('the reply holds only a tool call: say where its answer is with --fields output:PATH') };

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

/** Some tools write an ending as an enum's member, `FinishReason.STOP`, or as an object, `{"type":"stop"}`. */
function endingIn(finishReason: unknown): unknown {
  const name = objectOf(finishReason).type ?? finishReason;
  return typeof name === 'string' ? name.replace(/^[\w.]+\.(?=[a-z])/i, '') : name;
}

/** A request that ended in an error has failed, unless the error tells of a filter or of the limit on the reply. */
function brokenOff(output: unknown, error: unknown, status: unknown): Reply {
  const { failure, statuses } = readError(error);
  const mayBeModels = ![status, ...statuses].some((each) => isText(each) && NEVER_THE_MODELS.test(String(each)));
  const instead = 'requestError';
  if (mayBeModels && SAYS_FILTERED.test(failure)) return { verdict: REFUSAL, instead };
  const cutShort = { output: checkOutputField(output ?? null), extraction: 'cutShort', instead } as const;
  return mayBeModels && SAYS_CUT_OFF.test(failure) ? { ...cutShort, hitLimit: true } : { ...cutShort, failure };
}

/**
 * The failure in the provider's own code and message, and the values that may hold its status.
 * Anthropic and vLLM wrap them in a second `error`.
 */
function readError(error: unknown): { failure: string; statuses: unknown[] } {
  const inner = objectOf(error).error ?? error;
  const { code, type, errorCode, message = inner, errorMessage = message } = objectOf(inner);
  const name = [code, type].find((each) => typeof each === 'string') ?? errorCode ?? code;
  const cause = printable([name, errorMessage].filter(isText).join(': ').slice(0, MAX_MESSAGE_LENGTH));
  return {
    failure: cause === '' ? 'the request failed' : `the request failed: ${cause}`,
    statuses: [errorMessage, ...[error, inner].flatMap((each) => STATUS_FIELDS.map((field) => objectOf(each)[field]))],
  };
}

const isText = (value: unknown): boolean => typeof value === 'string' || typeof value === 'number';
