import { type ChildProcess, spawn } from 'node:child_process';
import { constants } from 'node:os';
import { decode } from '../../support/decode.js';
import { fileError } from '../io.js';

const MAX_STDERR_LENGTH = 2000;

export interface Limits {
  readonly timeoutMs: number;
  readonly outputBytes: number;
}

export interface Execution {
  readonly ending: 'finished' | 'crash' | 'timeout' | 'flood';
  /** How a crash ended: its exit code or signal. */
  readonly status: string;
  readonly stdout: string;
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

/** Runs the user's program once, without a shell. Rejects only if it cannot be started. */
export function execute([file, ...args]: readonly string[], input: string, limits: Limits): Promise<Execution> {
  return new Promise((resolve, reject) => {
    const child = spawn(file, args, { detached: process.platform !== 'win32' });
    running = child;
    const stdout: Buffer[] = [];
    let size = 0;
    let stderr = '';
    let cutShort: 'timeout' | 'flood' | undefined;

    const cut = (why: 'timeout' | 'flood'): void => {
      cutShort ??= why;
      killRunning();
      // A process that left the group could hold the pipes open for ever.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = setTimeout(() => cut('timeout'), limits.timeoutMs);

    child.stdout.on('data', (bytes: Buffer) => {
      stdout.push(bytes);
      size += bytes.length;
      if (size > limits.outputBytes) cut('flood');
    });
    child.stderr.on('data', (bytes: Buffer) => {
      stderr = (stderr + bytes).slice(-MAX_STDERR_LENGTH);
    });
    child.stdin.on('error', () => {}).end(input); // A program need not read its input.
    child.on('error', (error) => reject(fileError('run', file, error)));
    child.on('exit', killRunning);
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      running = undefined;
      const ending = cutShort ?? (code === 0 ? 'finished' : 'crash');
      resolve({ ending, status: signal ?? `exit code ${code}`, stdout: decode(Buffer.concat(stdout)), stderr });
    });
  });
}
