/** Ids, names, counts and codes. Never a key, a case or an output. */
export type Facts = Readonly<Record<string, string | number | undefined>>;

export interface Telemetry {
  info(message: string, facts?: Facts): void;
  warn(message: string, facts?: Facts): void;
  /** Logs the error's name and stack, and counts it for the alarm. */
  error(message: string, error: unknown, facts?: Facts): void;
  count(metric: string, amount?: number): void;
}
