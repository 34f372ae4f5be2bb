import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const CLI = `${ROOT}dist/cli.cjs`;

export async function run(file, args, { input = '', env, ...options } = {}) {
  const child = spawn(file, args, { ...options, env: { ...process.env, ...env } });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

export const kmoves = (args, options) => run(process.execPath, [CLI, ...args], options);

/** Waits for a truthy value. The limit only keeps a broken build from hanging. */
export async function until(probe, limitMs = 120_000) {
  for (const end = Date.now() + limitMs; Date.now() < end; await sleep(25)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${probe}`);
}

/** The local server as a process of its own. `url` is undefined if it refused to start. */
export async function startServer(env, [file, ...args] = [process.execPath, 'build/local/main.js'], cwd = ROOT) {
  const child = spawn(file, args, { cwd, env: { ...process.env, PORT: '0', ...env } });
  const server = { child, output: '', exited: once(child, 'exit').then(([code]) => code) };
  let isClosed = false;
  child.on('close', () => {
    isClosed = true;
  });
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (bytes) => {
      server.output += bytes;
    });
  }
  await until(() => isClosed || server.output.includes('Ctrl-C'));
  server.url = /listening on (http:[^,]+)/.exec(server.output)?.[1];
  server.stop = (signal = 'SIGINT') => {
    child.kill(signal);
    return server.exited;
  };
  return server;
}

/** Runs a Bash script in which `kmoves` is the command, on a small heap. */
export const shell = (script, cwd) =>
  run('bash', ['-c', `kmoves() { "$NODE" --max-old-space-size=64 "$CLI" "$@"; }; ${script}`], {
    cwd,
    env: { CLI, NODE: process.execPath },
  });
