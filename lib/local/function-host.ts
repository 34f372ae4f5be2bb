import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { type FunctionSpec, ROOT } from './service.js';

export interface Invocation {
  readonly requestId: string;
  readonly event: unknown;
  readonly deadline: number;
}

export interface InvocationResult {
  readonly requestId: string;
  readonly result?: unknown;
  readonly error?: Error;
}

/** Left to itself, V8 would let each thread's garbage grow to a share of the whole machine. */
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 512, maxYoungGenerationSizeMb: 24 };

/** Runs one function's bundle in a thread of its own, so that a busy batch cannot hold up a request. */
export class FunctionHost {
  private thread: Promise<Worker> | undefined;
  private readonly waiting = new Map<string, (ended: InvocationResult) => void>();
  private isStopped = false;

  constructor(
    readonly spec: FunctionSpec,
    private readonly env: Readonly<Record<string, string>>,
  ) {}

  /** Like Lambda, starts afresh after a crash. */
  start(): Promise<Worker> {
    if (this.isStopped) return Promise.reject(new Error('the server is stopping'));
    this.thread ??= this.spawn();
    return this.thread;
  }

  async invoke(event: unknown): Promise<unknown> {
    const thread = await this.start();
    const invocation: Invocation = { requestId: randomUUID(), event, deadline: Date.now() + this.spec.timeoutMs };
    thread.postMessage(invocation);
    return this.resultOf(invocation.requestId);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await (await this.thread?.catch(() => undefined))?.terminate();
  }

  private async spawn(): Promise<Worker> {
    const workerData = { path: fileURLToPath(new URL(this.spec.file, ROOT)) };
    const options = { workerData, env: this.env, resourceLimits: RESOURCE_LIMITS };
    const thread = new Worker(new URL('build/local/function-thread.js', ROOT), options);
    let cause = new Error(`the function ${this.spec.name} stopped`);
    thread.on('message', (ended: InvocationResult) => this.waiting.get(ended.requestId)?.(ended));
    thread.on('error', (error) => {
      cause = error;
      console.error(`The function ${this.spec.name} crashed:`, error);
    });
    thread.on('exit', () => {
      this.thread = undefined;
      for (const [requestId, settle] of this.waiting) settle({ requestId, error: cause });
    });
    await this.resultOf('start');
    return thread;
  }

  private async resultOf(requestId: string): Promise<unknown> {
    const { result, error } = await new Promise<InvocationResult>((resolve) => this.waiting.set(requestId, resolve));
    this.waiting.delete(requestId);
    if (error) throw error;
    return result;
  }
}
