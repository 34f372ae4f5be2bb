import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { invalid, KmovesError } from '../support/errors.js';
import { deployReport } from './report.js';
import { readSettings, scheduleRate } from './settings.js';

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
  const env = {
    ...inherited,
    ...settings,
    KMOVES_SCHEDULE: scheduleRate(process.env),
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
  };
  if (command === 'deploy' && needsKey && settings.KMOVES_KEY_DIGESTS === '') {
    throw invalid("no keys: set KMOVES_API_KEYS=owner:key, or KMOVES_PUBLIC=true to open the problems' routes to all");
  }
  serverless([command, ...flags], env, 'inherit');
  if (command === 'deploy') {
    const target = flags.join(' ').match(/(?<!\S)(--stage|--region|--aws-profile|-s|-r)[ =]\S+/g) ?? [];
    const info = serverless(['info', '--verbose', ...target.flatMap((flag) => flag.split(' '))], env, 'pipe');
    console.log(`\n${deployReport(info, needsKey)}`);
  }
} catch (error) {
  console.error(error instanceof KmovesError ? `kmoves: ${error.message}` : error);
  process.exit(2);
}
