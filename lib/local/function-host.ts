import { fileURLToPath } from 'node:url';
import { Piscina } from 'piscina';
import { type FunctionSpec, ROOT } from './service.js';

export interface FunctionHost {
  readonly spec: FunctionSpec;
  invoke(event: unknown): Promise<unknown>;
}

/** Runs a function's bundle in a thread of its own, so that a busy batch cannot hold up a request, until aborted. */
export function hostFunction(spec: FunctionSpec, env: Record<string, string>, signal: AbortSignal): FunctionHost {
  const pool = new Piscina({
    filename: new URL('build/local/function-thread.js', ROOT).href,
    workerData: { path: fileURLToPath(new URL(spec.file, ROOT)) },
    env: { ...env, AWS_LAMBDA_MAX_CONCURRENCY: String(Number.MAX_SAFE_INTEGER) },
    minThreads: Number(spec.routes.some(({ access }) => access === 'problem')), // The first request is most likely a case.
    maxThreads: 1,
    idleTimeout: Number.POSITIVE_INFINITY,
    concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
    atomics: 'disabled', // Or an idle thread would block, and its timers and sockets with it.
    // Left to itself, V8 would let each thread's garbage grow to a share of the whole machine.
    resourceLimits: { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 24 },
  });
  const report = (error: unknown): unknown =>
    signal.aborted || console.error(`The function ${spec.name} failed:`, error);
  pool.on('error', report);
  signal.addEventListener('abort', () => pool.destroy());
  return {
    spec,
    async invoke(event) {
      signal.throwIfAborted();
      const result = pool.run({ event, deadline: Date.now() + spec.timeoutMs });
      result.catch(report);
      return result;
    },
  };
}
