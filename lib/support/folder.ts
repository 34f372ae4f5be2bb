import { isUtf8 } from 'node:buffer';
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface Listing {
  /** Paths from the folder, with `/` between their parts. */
  readonly names: string[];
  /** What could not be listed, each with the cause. */
  readonly troubles: string[];
}

/** Editors, notebooks and spreadsheets leave hidden copies and lock files beside the real ones. */
const HIDDEN = /^(\.|~\$)/;

/**
 * Every file under a folder, except hidden files and all that is in hidden folders.
 * Links are followed, but no folder is entered twice. Glob libraries would list each file again for `latest -> runs`.
 */
export function listFiles(root: string): Listing {
  const names: string[] = [];
  const troubles: string[] = [];
  const entered = new Set<string>();
  const linked: string[] = [];

  function enter(prefix: string): void {
    const real = realpathSync(join(root, prefix));
    if (entered.has(real)) return;
    entered.add(real);
    for (const entry of readdirSync(real, { withFileTypes: true, encoding: 'buffer' })) {
      if (HIDDEN.test(entry.name.toString())) continue;
      const name = prefix + entry.name.toString();
      if (!isUtf8(entry.name)) troubles.push(`${name}: its name is not UTF-8`);
      else if (entry.isSymbolicLink()) linked.push(name);
      else visit(name, () => entry.isDirectory());
    }
  }

  function visit(name: string, isFolder: () => boolean | undefined): void {
    try {
      if (isFolder()) enter(`${name}/`);
      else names.push(name);
    } catch (error) {
      troubles.push(`${name}: ${(error as Error).message}`);
    }
  }

  enter('');
  // Links come last, so that a file that can be reached both ways keeps its own name.
  for (const name of linked) visit(name, () => statSync(join(root, name), { throwIfNoEntry: false })?.isDirectory());
  return { names, troubles };
}
