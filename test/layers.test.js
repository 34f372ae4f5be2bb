import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from './support/processes.js';

const section = readFileSync(`${ROOT}docs/architecture.md`, 'utf8').split('## Layers')[1].split('\n## ')[0];
const LAYERS = [...section.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell], rank) =>
  [...cell.matchAll(/`(.*?)`/g)].map(([, path]) => ({ path, rank })),
);
const layerOf = (file) => LAYERS.find(({ path }) => file.startsWith(path));

const FILES = ['lib', 'functions']
  .flatMap((top) => readdirSync(ROOT + top, { recursive: true }).map((name) => `${top}/${name.replaceAll('\\', '/')}`))
  .filter((file) => /\.tsx?$/.test(file));
const IMPORTS = FILES.flatMap((from) =>
  ts.preProcessFile(readFileSync(ROOT + from, 'utf8')).importedFiles.map(({ fileName }) => ({
    from,
    to: fileName.startsWith('.') ? posix.join(from, '..', fileName).replace(/\.js$/, '.ts') : fileName,
  })),
);

test('every source file is in a layer', () => {
  expect(FILES.filter((file) => !layerOf(file))).toEqual([]);
});

test('a layer imports only those above it', () => {
  const crossing = IMPORTS.filter(
    ({ from, to }) => /^(lib|functions|test)\//.test(to) && layerOf(from) !== layerOf(to),
  );
  expect(crossing.length).toBeGreaterThan(100);
  expect(crossing.filter(({ from, to }) => !(layerOf(to)?.rank < layerOf(from).rank))).toEqual([]);
});

test('no layer above lib/aws imports the SDK', () => {
  const users = IMPORTS.filter(({ to }) => to.startsWith('@aws-sdk/'));
  expect(users.filter(({ from }) => layerOf(from).rank < layerOf('lib/aws/').rank)).toEqual([]);
});

test("a problem's folder is used only by the registry, its function and the playground's pictures", () => {
  const folderOf = (file) => /^lib\/problems\/[^/]+\//.exec(file)?.[0];
  const outsiders = IMPORTS.filter(({ from, to }) => folderOf(to) && folderOf(to) !== folderOf(from));
  expect(outsiders.filter(({ from }) => !/^(lib\/problems\/all|functions\/|lib\/playground\/)/.test(from))).toEqual([]);
});
