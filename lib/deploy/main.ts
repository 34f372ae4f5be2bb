import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { invalid, KmovesError } from '../support/errors.js';
import { deployReport } from './report.js';
import { memoryMegabytes, readSettings, scheduleRate } from './settings.js';
import { findTarget } from './target.js';

// `npm run package` and `npm run deploy`: checks the settings, then runs the framework with digests in place of keys.

const [command, ...flags] = process.argv.slice(2);
const framework = createRequire(import.meta.url).resolve('serverless/bin/serverless.js');

function serverless(args: readonly string[], env: NodeJS.ProcessEnv, stdout: 'inherit' | 'pipe'): string {
  const run = spawnSync(process.execPath, [framework, ...args], { env, stdio: ['inherit', stdout, 'inherit'] });
  if (run.status !== 0) process.exit(run.status ?? 1);
  return String(run.stdout);
}

try {
  const settings = readSettings(process.env);
  const needsKey = settings.KMOVES_PUBLIC !== 'true';
  const { KMOVES_API_KEYS: _, ...inherited } = process.env;
  const target = await findTarget(flags, process.env);
  const env = {
    ...inherited,
    ...settings,
    AWS_REGION: target.region,
    KMOVES_MEMORY_MB: memoryMegabytes(process.env),
    KMOVES_SCHEDULE: scheduleRate(process.env),
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  };
  if (command === 'deploy' && needsKey && settings.KMOVES_KEY_DIGESTS === '') {
    throw invalid("no keys: set KMOVES_API_KEYS=owner:key, or KMOVES_PUBLIC=true to open the problems' routes to all");
  }
  console.log(`Region:  ${target.region}, from ${target.origin}`);
  serverless([command, ...flags], env, 'inherit');
  if (command === 'deploy') {
    const info = serverless(['info', '--verbose', ...target.flags], env, 'pipe');
    console.log(`\n${deployReport(info, needsKey)}`);
  }
} catch (error) {
  console.error(error instanceof KmovesError ? `kmoves: ${error.message}` : error);
  process.exit(2);
}
