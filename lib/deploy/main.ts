import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { invalid, KmovesError } from '../support/errors.js';
import { printable } from '../support/wording.js';
import { connect } from './connect.js';
import { deployedSettings, stackOutputs } from './deployed.js';
import { planSettings } from './plan.js';
import { readSettings, type Settings } from './settings.js';
import { findTarget, type Target } from './target.js';

// `npm run package` and `npm run deploy`: settles the settings, then runs the framework with digests in place of keys.

/** A key is stored as a plain SHA-256, from which a short one could be guessed. */
const MIN_KEY_LENGTH = 20;

const [command, ...args] = process.argv.slice(2);
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

function runFramework(settings: Settings, { region, flags }: Target, credentials?: NodeJS.ProcessEnv): void {
  const minutes = settings.KMOVES_SCHEDULE_MINUTES;
  const env = {
    ...process.env,
    ...settings,
    ...credentials,
    AWS_REGION: region,
    KMOVES_API_KEYS: undefined,
    KMOVES_ORIGINS: settings.KMOVES_ORIGINS || undefined,
    KMOVES_SCHEDULE: `rate(${minutes} ${minutes === '1' ? 'minute' : 'minutes'})`, // EventBridge refuses "1 minutes".
  };
  const framework = createRequire(import.meta.url).resolve('serverless/bin/serverless.js');
  const { status } = spawnSync(process.execPath, [framework, command, ...flags], { env, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

try {
  readSettings(process.env, MIN_KEY_LENGTH); // A bad setting is told before AWS is called.
  const target = await findTarget(command, args, process.env);
  const stack = `kmoves-${target.stage}`;
  console.log(`Region:  ${target.region}, from ${target.origin}`);
  if (command === 'deploy') console.log(printable(`Credentials: ${target.source.origin}`));
  const { client, variables } = command === 'deploy' ? await connect(target, process.env) : {};
  const deployed = client && (await deployedSettings(client, stack, target));
  const { settings, lines } = planSettings(process.env, deployed);
  console.log([`Stack:   ${stack}${client && !deployed ? ', which is new' : ''}`, ...lines].join('\n'));

  const needsKey = settings.KMOVES_PUBLIC !== 'true';
  if (client && needsKey && settings.KMOVES_KEY_DIGESTS === '') {
    throw invalid("no keys: set KMOVES_API_KEYS=owner:key, or KMOVES_PUBLIC=true to open the problems' routes to all");
  }
  runFramework(settings, target, variables);
  if (client) {
    const { HttpApiUrl: url, BucketName, AlarmTopicArn } = await stackOutputs(client, stack);
    const key = needsKey ? ' -H "Authorization: Bearer $KMOVES_API_KEY"' : '';
    console.log(`
URL:     ${url}
Bucket:  ${BucketName}
Alarms:  ${AlarmTopicArn}

Try:
  curl -s ${url}/v1/dictionary-order/solve${key} --data-binary '7 2 atcoder'`);
  }
} catch (error) {
  console.error(error instanceof KmovesError ? `kmoves: ${error.message}` : error);
  process.exit(2);
}
