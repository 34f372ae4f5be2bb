import * as v from 'valibot';
import { grouped } from './wording.js';

/** Each code, with its HTTP status. */
export const STATUS_OF = {
  invalid_input: 400,
  too_large: 413,
  judge_error: 500,
  unauthorized: 401,
  not_found: 404,
  method_not_allowed: 405,
  not_acceptable: 406,
  conflict: 409,
  not_completed: 409,
  source_changed: 409,
  internal_error: 500,
};
export type ErrorCode = keyof typeof STATUS_OF;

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
export const failureSchema = v.object({ code: v.picklist(Object.keys(STATUS_OF) as ErrorCode[]), message: v.string() });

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
