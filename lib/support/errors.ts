import * as v from 'valibot';
import { grouped } from './wording.js';

const ERROR_CODES = [
  'invalid_input',
  'too_large',
  'judge_error',
  'unauthorized',
  'not_found',
  'method_not_allowed',
  'not_acceptable',
  'conflict',
  'not_completed',
  'source_changed',
  'internal_error',
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

/** The one error that kmoves throws on purpose. Its message is a single line, safe to show. */
export class KmovesError extends Error {
  override readonly name = 'KmovesError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** An error as it is stored and sent. */
export type Failure = v.InferOutput<typeof failureSchema>;
export const failureSchema = v.object({ code: v.picklist(ERROR_CODES), message: v.string() });

export function invalid(message: string): KmovesError {
  return new KmovesError('invalid_input', message);
}

export function fileHasOver(limit: number, things: string): KmovesError {
  return new KmovesError('too_large', `the file has over ${grouped(limit)} ${things}`);
}

export function failureOf({ code, message }: Failure): Failure {
  return { code, message };
}

/** The result of `work`, or the `KmovesError` that it threw. */
export function attempt<T>(work: () => T): T | KmovesError {
  try {
    return work();
  } catch (error) {
    if (error instanceof KmovesError) return error;
    throw error;
  }
}
