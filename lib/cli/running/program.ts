import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { decodeStream } from '../../support/decode.js';
import { invalid } from '../../support/errors.js';
import { fileError } from '../io.js';

const MAX_STDERR_LENGTH = 2000;
/** A read this large means that the pipe was full, and the program was waiting for us. */
const FULL_PIPE_BYTES = 1 << 15;

export interface Limits {
  readonly timeoutMs: number;
  readonly outputBytes: number;
}

export interface Execution {
  readonly ending: 'finished' | 'crash' | 'timeout' | 'flood';
  /** How a crash ended: its exit code or signal. */
  readonly status: string;
  readonly ms: number;
  /** Its last part. */
  readonly stderr: string;
}

let running: ChildProcess | undefined;

/** The program leads a process group of its own, so this reaches whatever it started too. */
function killRunning(): void {
  try {
    if (running?.pid !== undefined) process.kill(process.platform === 'win32' ? running.pid : -running.pid, 'SIGKILL');
  } catch {
    // They have all ended already.
  }
}

/** However this process ends, short of SIGKILL, the program ends with it. */
export function killProgramOnExit(): void {
  process.on('exit', killRunning);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

async function start([file, ...args]: readonly string[]): Promise<ChildProcessWithoutNullStreams> {
  if (file === '') throw invalid('the command to run is empty');
  try {
    const child = spawn(file, args, { detached: process.platform !== 'win32' });
    running = child;
    await once(child, 'spawn');
    return child;
  } catch (error) {
    throw fileError('run', file, error);
  }
}

/** Runs the user's program once, without a shell, and hands over its output as it comes. Rejects if it cannot be started. */
export async function execute(
  command: readonly string[],
  input: string | Uint8Array,
  limits: Limits,
  onOutput: (piece: string) => void,
): Promise<Execution> {
  const child = await start(command);
  const closed = once(child, 'close');
  let clockStart = performance.now();
  let stderr = '';
  let cutShort: 'timeout' | 'flood' | undefined;

  function cut(why: 'timeout' | 'flood'): void {
    cutShort ??= why;
    killRunning();
    // A process that left the group could hold the pipes open for ever.
    child.stdout.destroy();
    child.stderr.destroy();
  }
  function watchClock(): void {
    const left = limits.timeoutMs - (performance.now() - clockStart);
    if (left > 0) timer = setTimeout(watchClock, left);
    else cut('timeout');
  }
  let timer = setTimeout(watchClock, limits.timeoutMs);

  async function* output(): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const bytes of child.stdout) {
      const received = performance.now();
      yield bytes;
      // The time that judging a long output takes is not the program's.
      if (bytes.length >= FULL_PIPE_BYTES) clockStart += performance.now() - received;
      size += bytes.length;
      if (size > limits.outputBytes) return cut('flood');
    }
  }

  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-MAX_STDERR_LENGTH);
  });
  child.stdin.on('error', () => {}).end(input); // A program need not read its input.
  child.on('exit', killRunning);
  try {
    for await (const piece of decodeStream(output())) onOutput(piece);
  } catch (error) {
    if (!cutShort) throw error;
  }
  const [code, signal] = await closed;
  clearTimeout(timer);
  running = undefined;
  const ending = cutShort ?? (code === 0 ? 'finished' : 'crash');
  return { ending, status: signal ?? `exit code ${code}`, ms: Math.round(performance.now() - clockStart), stderr };
}
