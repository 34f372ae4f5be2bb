// Builds the targets named as arguments: `package` and `types` into dist/, `service` and `bench` into build/.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'esbuild';
import manifest from './package.json' with { type: 'json' };

const common = { absWorkingDir: import.meta.dirname, bundle: true, write: false, logLevel: 'warning' };
const node = { ...common, platform: 'node', target: 'node20.19' };
const commonJs = { format: 'cjs', outExtension: { '.js': '.cjs' } };

/** Less text starts sooner. Names stay, for the stack traces in the logs. */
const compact = { minifySyntax: true, minifyWhitespace: true, lineLimit: 120 };

/** CommonJS starts faster, and the SDK's ES modules shake down smaller. */
const lambda = { ...node, ...commonJs, ...compact, mainFields: ['module', 'main'] };

async function playground() {
  const client = 'lib/playground/client';
  const bundled = async (entry) => {
    const { outputFiles } = await build({
      ...common,
      entryPoints: [`${client}/${entry}`],
      minify: true,
      target: 'es2022',
    });
    return outputFiles[0].text;
  };
  const html = readFileSync(new URL(`${client}/index.html`, import.meta.url), 'utf8');
  return JSON.stringify({ html, script: await bundled('main.tsx'), style: await bundled('style.css') });
}

/** `npx kmoves` in the checkout runs `prepare` each time, and should not wait for the compiler. */
function emitTypes() {
  if (process.env.npm_command === 'exec') return [];
  const args = ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'];
  execFileSync(process.execPath, args, { cwd: import.meta.dirname, stdio: 'inherit' });
  return [];
}

const STATISTICS = {
  binomial: '@stdlib/stats-base-dists-binomial-cdf',
  't-cdf': '@stdlib/stats-base-dists-t-cdf',
  't-quantile': '@stdlib/stats-base-dists-t-quantile',
};

const targets = {
  types: emitTypes,
  package: async () => [
    { ...node, format: 'esm', packages: 'external', entryPoints: ['lib/index.ts'], outdir: 'dist' },
    // Finding and loading commander and valibot would be a quarter of a command's time, so they are bundled.
    {
      ...node,
      ...commonJs,
      // A judge starts it for each test. `node --enable-source-maps` gives a crash its real names and lines.
      minify: true,
      sourcemap: true,
      sourcesContent: false,
      external: [...Object.keys(manifest.dependencies).filter((name) => name !== 'valibot'), './*.cjs'],
      alias: Object.fromEntries(Object.entries(STATISTICS).map(([file, name]) => [name, `./${file}.cjs`])),
      banner: {
        js: '// Includes commander, valibot, @exodus/bytes and wilson-score-interval, under the MIT licences in their packages.',
      },
      entryPoints: { cli: 'lib/cli/main.ts', grader: 'lib/cli/evaluate/grader.ts' },
      outdir: 'dist',
    },
    // Installed, these would be over 200 packages. They have their own files, so that other commands never load them.
    { ...node, ...commonJs, minify: true, entryPoints: STATISTICS, outdir: 'dist' },
  ],
  service: async () => [
    {
      ...lambda,
      entryPoints: readdirSync(new URL('functions', import.meta.url)).map((file) => `functions/${file}`),
      outdir: 'build/functions',
      define: { PLAYGROUND: await playground() },
    },
    {
      ...node,
      format: 'esm',
      packages: 'external',
      entryPoints: ['lib/local/main.ts', 'lib/local/*-thread.ts', 'lib/deploy/main.ts'],
      outdir: 'build',
    },
  ],
  bench: async () => [
    { ...lambda, entryPoints: ['test/bench/bare-handler.js'], outdir: 'build/bench' },
    {
      ...node,
      format: 'esm',
      packages: 'external',
      entryPoints: ['main', 'floor', 'load-server'].map((name) => `test/bench/${name}.js`),
      outdir: 'build/bench',
    },
  ],
};

/** A running server may be loading these files, so each is swapped in whole, and only if it changed. */
function save({ path, contents, text }) {
  if (existsSync(path) && readFileSync(path).equals(contents)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, contents, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

export async function buildTargets(names) {
  for (const name of names) {
    for (const options of await targets[name]()) (await build(options)).outputFiles.forEach(save);
  }
}

if (process.argv[1] === import.meta.filename) await buildTargets(process.argv.slice(2));
