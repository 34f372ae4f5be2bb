import type { Source } from './source.js';
import type { Target } from './target.js';

// Commands for a stack that is stuck. Each names the deploy's own region and credentials, and so its account.

/** CloudFormation alone cannot delete the bucket that holds the zips. The framework empties it first. */
export function removalCommand({ stage, region, source }: Target, env: NodeJS.ProcessEnv): string {
  const words = ['npx', 'serverless', 'remove', '--stage', stage, '--region', region];
  if (source.kind === 'profile') words.push('--aws-profile', source.profile);
  // To a deploy an empty setting means its default, but the framework on its own refuses one.
  const emptySettings = Object.keys(env).filter((name) => name.startsWith('KMOVES_') && env[name] === '');
  const variables = source.kind === 'machine' ? source.frameworkVariables : {};
  const keys = stageKeysOf(source);
  // To the framework, AWS_PROFILE outranks the keys.
  const unset = keys.length > 0 ? [...emptySettings, 'AWS_PROFILE'] : emptySettings;
  const changes = [
    ...unset.flatMap((name) => ['-u', name]),
    ...Object.entries(variables).map(([name, value]) => `${name}=${value}`),
  ];
  return [...keys, ...(changes.length > 0 ? ['env', ...changes, ...words] : words).map(shellWord)].join(' ');
}

export function stackCommand(action: string, stack: string, { region, source }: Target): string {
  const words = ['aws', 'cloudformation', action, '--stack-name', stack, '--region', region];
  if (source.kind === 'profile') words.push('--profile', source.profile);
  return [...stageKeysOf(source), ...words.map(shellWord)].join(' ');
}

/** Gives a stage's own keys the names that every tool reads. Their names may hold a hyphen, which `$NAME` cannot. */
function stageKeysOf(source: Source): string[] {
  if (source.kind !== 'keys' || source.prefix === 'AWS') return [];
  return ['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'SESSION_TOKEN'].map(
    (part) => `AWS_${part}="$(printenv ${shellWord(`${source.prefix}_${part}`)})"`,
  );
}

function shellWord(text: string): string {
  return /^[\w.=-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
