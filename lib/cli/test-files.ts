import { existsSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { invalid } from '../support/errors.js';
import { type Listing, listFiles } from '../support/folder.js';
import { inNumericOrder, printable } from '../support/wording.js';
import { fileError } from './io.js';

// Tests lie on disk in three layouts: NAME.in and NAME.ans; Polygon's 01 and 01.a; and AtCoder's in/NAME and
// out/NAME, each with one of several endings.

const ENDINGS_IN_OUT = ['', '.txt', '.in', '.out', '.ans'];

export interface Test {
  /** Its path from the folder that was given, without its ending. */
  readonly name: string;
  readonly input: string;
  /** The path of its other files, without their endings. */
  readonly stem: string;
}

const isIn = (folder: string, file: string): boolean => basename(dirname(resolve(file))) === folder;
const inOut = (file: string): string => join(dirname(file), '..', 'out', basename(file));

export function testOf(folder: string, file: string): Test {
  const input = join(folder, file);
  const name = file.replace(isIn('in', input) ? /\.(in|txt)$/ : /\.in$/, '');
  return { name, input, stem: join(folder, name) };
}

export function testsIn(folder: string): Test[] {
  let listing: Listing;
  try {
    listing = listFiles(folder);
  } catch (error) {
    throw fileError('read', folder, error);
  }
  if (listing.troubles.length > 0) throw invalid(`cannot read ${printable(join(folder, listing.troubles[0]))}`);
  const files = listing.names.map((file) => testOf(folder, file)).filter(({ input }) => !isJuryAnswer(input));
  const hasNamed = files.some(({ input }) => isNamedAsInput(input));
  // Among other tests, a file such as `01` may be a compiled program, so it counts only with its answer.
  const isNumbered = (file: string): boolean => /^\d+$/.test(basename(file)) && (!hasNamed || existsSync(`${file}.a`));
  const tests = files.filter(({ input }) => isNamedAsInput(input) || isNumbered(input));
  if (tests.length > 0) return tests.sort((a, b) => inNumericOrder(a.name, b.name));
  throw invalid(`${printable(folder)} has no .in files, no folder in/ of tests, and no numbered tests such as 01`);
}

const isJuryAnswer = (file: string): boolean => isIn('out', file) && existsSync(join(dirname(file), '..', 'in'));

function isNamedAsInput(file: string): boolean {
  if (file.endsWith('.in')) return true;
  return isIn('in', file) && (['', '.txt'].includes(extname(file)) || existsSync(inOut(file)));
}

/** The test's file with that ending, if it has one. The file of its name in AtCoder's `out/` stands for `.ans`. */
export function fileOf({ input, stem }: Test, ending: string): string | undefined {
  const hasOut = ending === '.ans' && isIn('in', input);
  const twins = hasOut ? [input, ...ENDINGS_IN_OUT.map((each) => stem + each)].map(inOut) : [];
  return [stem + ending, ...twins].find(existsSync);
}
