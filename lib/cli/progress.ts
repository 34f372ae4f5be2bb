import { SingleBar } from 'cli-progress';
import { grouped } from '../support/wording.js';

export interface Progress {
  /** `fraction` is left out while the total is not known. */
  show(count: number, fraction?: number): void;
  stop(): void;
}

const BAR_WIDTH = 30;

/** A bar on a terminal and, if `inLogs`, a line every few seconds elsewhere. */
export function startProgress(noun: string, inLogs = true): Progress {
  const started = Date.now();
  const isTerminal = Boolean(process.stderr.isTTY);
  process.stderr.on('error', () => {}); // As in `tell`, a closed standard error must not end the work.
  const bar = new SingleBar({
    clearOnComplete: true,
    linewrap: true, // Leaves the terminal's own wrapping alone, whatever ends the process.
    noTTYOutput: inLogs,
    notTTYSchedule: 3000,
    format: (_, __, { count, fraction }) => {
      const counted = `${grouped(count)} ${noun}`;
      if (fraction === undefined) return counted;
      const filled = Math.round(Math.min(1, fraction) * BAR_WIDTH);
      return `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${Math.floor(fraction * 100)}%  ${counted}`;
    },
  });
  let isShown = false;
  return {
    show(count, fraction) {
      if (isShown) bar.update({ count, fraction });
      // A run that is over in a moment needs no progress.
      else if (Date.now() - started > (isTerminal ? 200 : 1000)) {
        bar.start(1, 0, { count, fraction });
        isShown = true;
      }
    },
    stop: () => bar.stop(),
  };
}
