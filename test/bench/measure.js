import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { devNull } from 'node:os';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function elapsed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median milliseconds of each work. They take turns, so that a busy moment slows them alike. */
export async function medians(works, rounds, warmUps = 1) {
  const times = works.map(() => []);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [i, work] of works.entries()) {
      const ms = await elapsed(work);
      if (round >= 0) times[i].push(ms);
    }
  }
  return times.map(median);
}

/** The most megabytes that a live process has held, as Linux reports it; NaN elsewhere. */
export function peakMegabytes(pid) {
  try {
    return (Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) * 1024) / 1e6;
  } catch {
    return Number.NaN;
  }
}

/** Runs Node to its end with its output in a file, and gives its peak memory. */
export async function runNode(args, { output = devNull, env } = {}) {
  const descriptor = openSync(output, 'w');
  const child = spawn(process.execPath, args, {
    stdio: ['ignore', descriptor, 'ignore'],
    env: { ...process.env, ...env },
  });
  closeSync(descriptor);
  let peak = Number.NaN;
  const watch = setInterval(() => {
    peak = peakMegabytes(child.pid) || peak;
  }, 10);
  const [code] = await once(child, 'exit');
  clearInterval(watch);
  if (code !== 0) throw new Error(`node ${args.join(' ')} exited with ${code}`);
  return peak;
}

const rounded = (value) => Number(value.toPrecision(3)).toLocaleString('en');
export const ms = (value) => (value >= 1000 ? `${rounded(value / 1000)} s` : `${rounded(value)} ms`);

// A row of the table. Without a target, it only informs.
export const figure = (work, value, unit, detail = '') => ({
  work,
  measured: `${rounded(value)} ${unit}`.trim(),
  detail,
});

/** On a shared machine, a time or a memory can be a third larger by chance. */
const NOISE = 4 / 3;

// A row with a target `holds` if it meets it, and `fails` the run if noise cannot explain its miss.
export const atMost = (limit, work, value, unit, detail) => ({
  ...figure(work, value, unit, detail),
  target: `≤ ${rounded(limit)}`,
  holds: value <= limit,
  fails: Number.isNaN(value) || value > limit * NOISE,
});
export const atLeast = (limit, work, value, unit, detail) => ({
  ...figure(work, value, unit, detail),
  target: `≥ ${rounded(limit)}`,
  holds: value >= limit,
  fails: Number.isNaN(value) || value * NOISE < limit,
});
/** A count has no noise, so any miss fails the run. */
export const exact = (row) => ({ ...row, fails: !row.holds });
