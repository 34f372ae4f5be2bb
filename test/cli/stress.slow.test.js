import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { CLI, kmoves, run, until } from '../support/processes.js';
import { scratch } from '../support/scratch.js';

const stress = (args, ...command) => kmoves(['stress', ...args, '--seed', '1', '--', ...command]);
const report = async (args, ...command) => JSON.parse((await stress([...args, '--json'], ...command)).stdout);
/** A zombie has ended: it only waits for a parent that may never ask. */
const isRunning = async (pid) => /^[^Z]/.test((await run('ps', ['-o', 'stat=', '-p', pid])).stdout.trim());

test('a program that follows another rule is told so, and one that fits it by chance is not', async () => {
  const args = ['matchstick-number', '--timeout', '60'];
  const { stdout } = await stress(args, process.execPath, CLI, 'solve', 'matchstick-number', '--rule', 'conserved');
  expect(stdout).toContain('seems to follow the rule conserved');
  expect(await report(args, 'tail', '-n', '1')).toMatchObject({
    matchesRules: expect.arrayContaining(['segments']),
    followsRule: null,
  });
});

test('the corner cases follow the shapes, and a wrong answer shows the standard error too', async () => {
  // Right under statement, but with room for only 400,000 new digits.
  const script = `read n k; read s; echo "k is $k" >&2; [ "$k" -gt 800000 ] && k=2; echo "$n $k $s" | awk '
    { s = $3; gsub(/[06]/, "9", s); gsub(/[23]/, "5", s)
      if ($2 == 1 && match(s, /[1458]/)) s = substr(s, 1, RSTART - 1) (substr(s, RSTART, 1) ~ /[14]/ ? 7 : 9) substr(s, RSTART + 1)
      for (i = 0; i < int($2 / 2); i++) printf (i == 0 && $2 % 2 ? 7 : 1)
      print s }'`;
  const { code, stdout } = await stress(['matchstick-number', '--timeout', '60'], 'sh', '-c', script);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^Input:\n {2}1 800001\n.*Your standard error:\n {2}k is 800001\n/s);
});

test('a time-out leaves no child running', async () => {
  const pids = join(scratch(), 'pids');
  const found = await report(
    ['dictionary-order', '--timeout', '0.5'],
    'sh',
    '-c',
    `sleep 600 & echo $! >> ${pids}; wait`,
  );
  expect(found.outcome).toBe('timeout');
  for (const pid of readFileSync(pids, 'utf8').trim().split('\n'))
    await until(async () => !(await isRunning(pid)), 10_000);
});

test.each(['SIGINT', 'SIGTERM'])('%s leaves no child running, and no temporary file', async (signal) => {
  const file = join(scratch(), 'pid');
  const TMPDIR = scratch();
  const command = ['sh', '-c', `sleep 600 & echo $! > ${file}; wait`];
  const child = spawn(process.execPath, [CLI, 'stress', 'dictionary-order', '--timeout', '600', '--', ...command], {
    env: { ...process.env, TMPDIR },
  });
  const pid = await until(() => existsSync(file) && readFileSync(file, 'utf8').trim());
  expect(await isRunning(pid)).toBe(true);
  expect(readdirSync(TMPDIR)).toHaveLength(1);
  child.kill(signal);
  await once(child, 'exit');
  expect(readdirSync(TMPDIR)).toEqual([]);
  await until(async () => !(await isRunning(pid)), 10_000);
});

test.each(['SIGTSTP', 'SIGSTOP'])('after %s and SIGCONT, the case runs again', async (signal) => {
  const cwd = scratch({ '1.in': '1 0\na\n' });
  const hangsOnce = 'if [ -e pid ]; then echo a; else echo $$ > pid; sleep 600; fi';
  // As in a terminal, the job has a process group of its own, without which SIGTSTP may be ignored.
  const job = `set -m; "$0" "$1" test dictionary-order . --timeout 3 -- sh -c '${hangsOnce}' & echo $! > job; wait -f $!`;
  const ended = run('bash', ['-c', job, process.execPath, CLI], { cwd });
  const pidIn = (file) => until(() => existsSync(join(cwd, file)) && readFileSync(join(cwd, file), 'utf8').trim());
  const [command, program] = [await pidIn('job'), await pidIn('pid')];
  process.kill(Number(command), signal);
  await sleep(3500);
  const states = {
    command: (await run('ps', ['-o', 'stat=', '-p', command])).stdout[0],
    runs: await isRunning(program),
  };
  process.kill(Number(command), 'SIGCONT');
  expect(states).toEqual({ command: 'T', runs: signal === 'SIGSTOP' });
  expect((await ended).stdout).toMatch(/^1 {2}accepted .*\n$/);
});
