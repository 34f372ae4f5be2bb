import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { decodeStream } from '../../support/decode.js';
import { invalid } from '../../support/errors.js';
import { printable } from '../../support/wording.js';
import { fileError } from '../io.js';
import { StreamFiles } from './streams.js';

/** How often a running program's time and outputs are held to their limits. */
const WATCH_MS = 5;

export interface Limits {
  readonly timeoutMs: number;
  readonly outputBytes: number;
  /** The output of a program that did not finish gets no verdict, so only this much of it is read. */
  readonly unfinishedBytes: number;
}

export interface Execution {
  readonly ending: 'finished' | 'crash' | 'timeout' | 'flood';
  /** How a crash ended: its exit code or signal. */
  readonly status: string;
  readonly ms: number;
  /** The last part of the program's standard error. */
  readonly stderr: string;
}

let running: ChildProcess | undefined;
/** One temporary folder serves every run, as removing a folder can take as long as a small program runs. */
let folder: string | undefined;

/** The program leads a process group of its own, so this also kills the processes that it started. */
function killRunning(): void {
  try {
    if (running?.pid !== undefined) process.kill(process.platform === 'win32' ? running.pid : -running.pid, 'SIGKILL');
  } catch {
    // Every process of the group has ended already.
  }
  running = undefined;
}

/** However this process ends, short of SIGKILL, the program is killed and its files are removed. */
export function cleanUpOnExit(): void {
  process.on('exit', () => {
    killRunning();
    if (folder) rmSync(folder, { recursive: true, force: true });
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

async function start([file, ...args]: readonly string[], stdio: number[]): Promise<ChildProcess> {
  if (file === '') throw invalid('the command to run is empty');
  try {
    const child = spawn(file, args, { stdio, detached: process.platform !== 'win32' });
    running = child;
    await once(child, 'spawn');
    return child;
  } catch (error) {
    // The system's own words for a source file, such as "no such file", do not say what to do.
    const isNoProgram = ['ENOENT', 'EACCES', 'ENOEXEC'].includes((error as NodeJS.ErrnoException).code ?? '');
    if (!isNoProgram || !existsSync(file)) throw fileError('run', file, error);
    throw invalid(
      `cannot run ${printable(file)} as it is: name its interpreter, as in "-- python3 main.py", or compile it and give "-- ./a.out"`,
    );
  }
}

/** Waits for the program to end, and kills it if it passes a limit. */
async function supervise(child: ChildProcess, files: StreamFiles, limits: Limits): Promise<Execution> {
  const started = performance.now();
  let stoppedFor: 'timeout' | 'flood' | undefined;
  const isFlood = (): boolean => files.outputSize() > limits.outputBytes;
  const watch = setInterval(() => {
    if (isFlood()) stoppedFor ??= 'flood';
    if (performance.now() - started > limits.timeoutMs) stoppedFor ??= 'timeout';
    if (stoppedFor) killRunning();
    files.trimStderr();
  }, WATCH_MS);
  const [code, signal] = await once(child, 'exit').finally(() => clearInterval(watch));
  const ms = Math.round(performance.now() - started);
  killRunning();

  if (isFlood()) stoppedFor ??= 'flood';
  if (!stoppedFor) files.checkRoom();
  const ending = stoppedFor ?? (code === 0 ? 'finished' : 'crash');
  return { ending, status: signal ?? `exit code ${code}`, ms, stderr: files.stderrEnd().toString() };
}

/**
 * The result of a run; or undefined if this process was suspended meanwhile, as the run's time then says nothing.
 * Ctrl-Z does not reach the program's group, so the program is killed: unwatched, it could fill the disk.
 */
async function unlessSuspended(run: () => Promise<Execution>): Promise<Execution | undefined> {
  let wasSuspended = false;
  function abandon(signal: NodeJS.Signals): void {
    wasSuspended = true;
    killRunning();
    process.kill(process.pid, signal); // The listener is gone, so now the signal has its usual effect.
  }
  process.once('SIGTSTP', abandon).once('SIGCONT', abandon);
  const execution = await run();
  await nextTurn(); // A signal may have come together with the program's end.
  process.off('SIGTSTP', abandon).off('SIGCONT', abandon);
  return wasSuspended ? undefined : execution;
}

/**
 * Runs the user's program without a shell, and again if it was suspended. Rejects if it cannot be started.
 * The output is handed over after the program has ended, so judging takes none of the program's time.
 */
export async function execute(
  command: readonly string[],
  input: string,
  limits: Limits,
  onOutput: (piece: string) => void,
): Promise<Execution> {
  try {
    folder ??= mkdtempSync(join(tmpdir(), 'kmoves-'));
    const files = new StreamFiles(folder, input);
    const execution = await unlessSuspended(async () => supervise(await start(command, files.stdio), files, limits));
    if (execution) {
      const maxBytes = execution.ending === 'finished' ? limits.outputBytes : limits.unfinishedBytes;
      for await (const piece of decodeStream(files.output(maxBytes))) onOutput(piece);
    }
    files.remove();
    return execution ?? execute(command, input, limits, onOutput);
  } catch (error) {
    throw fileError('use the temporary folder', tmpdir(), error);
  }
}
