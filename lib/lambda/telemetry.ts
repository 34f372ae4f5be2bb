import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import type { Context } from 'aws-lambda';
import type { Telemetry } from '../support/telemetry.js';

const logger = new Logger();
const metrics = new Metrics();

/** A parser's message can quote its input, so only those of AWS and of plain errors are logged. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { name: typeof error };
  const { name, message, stack = '' } = error;
  const { code, $metadata } = error as { code?: string; $metadata?: object };
  const frames = stack.slice(stack.indexOf(message) + message.length).trim();
  return { name, code, message: $metadata || name === 'Error' ? message : undefined, stack: frames };
}

export const telemetry: Telemetry = {
  info: (message, facts) => logger.info(message, { ...facts }),
  warn: (message, facts) => logger.warn(message, { ...facts }),
  error(message, error, facts) {
    logger.error(message, { ...facts, error: describe(error) });
    telemetry.count('errors');
  },
  count(metric, amount = 1) {
    if (amount > 0) metrics.addMetric(metric, MetricUnit.Count, amount);
  },
  measure(metric, value) {
    metrics.addMetric(metric, MetricUnit.NoUnit, value);
  },
};

export type Handler<Event, Result> = (event: Event, context: Context) => Promise<Result>;

/** Puts the invocation's id on every log line, and publishes the metrics before Lambda freezes the process. */
export function observed<Event, Result>(handler: Handler<Event, Result>): Handler<Event, Result> {
  return async (event, context) => {
    logger.appendKeys({ requestId: context?.awsRequestId });
    try {
      return await handler(event, context);
    } finally {
      if (metrics.hasStoredMetrics()) metrics.publishStoredMetrics();
    }
  };
}
