import { readFileSync } from 'node:fs';

/** The parent's id, and on Linux the grandparent's too: there a shell stands between npm and its script. */
function ancestors(): string {
  try {
    return `${process.ppid} ${/^PPid:.*/m.exec(readFileSync(`/proc/${process.ppid}/status`, 'utf8'))}`;
  } catch {
    return String(process.ppid);
  }
}

/** Resolves on Ctrl-C or a kill, and when npm is killed, which would leave the server holding its port. */
export function askedToStop(): Promise<unknown> {
  const atStart = ancestors();
  return new Promise((stop) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop);
    if (process.env.npm_lifecycle_event === 'start') setInterval(() => ancestors() !== atStart && stop(undefined), 100);
  });
}
