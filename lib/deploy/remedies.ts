import type { Target } from './target.js';

// Commands for a stack that is stuck. Each names the deploy's own region and credentials, and so its account.

/** CloudFormation alone cannot delete the bucket that holds the zips. The framework empties it first. */
export function removalCommand({ stage, region, source }: Target, env: NodeJS.ProcessEnv): string {
  const words = ['npx', 'serverless', 'remove', '--stage', stage, '--region', region];
  if (source.kind === 'profile') words.push('--aws-profile', source.profile);
  // To a deploy an empty setting means its default, but the framework on its own refuses one.
  const emptySettings = Object.keys(env).filter((name) => name.startsWith('KMOVES_') && env[name] === '');
  const variables = source.kind === 'machine' ? source.frameworkVariables : {};
  const changes = [
    ...emptySettings.flatMap((name) => ['-u', name]),
    ...Object.entries(variables).map(([name, value]) => `${name}=${value}`),
  ];
  return (changes.length > 0 ? ['env', ...changes, ...words] : words).map(shellWord).join(' ');
}

export function rollbackCommand(stack: string, { region, source }: Target): string {
  const command = `aws cloudformation continue-update-rollback --stack-name ${shellWord(stack)} --region ${shellWord(region)}`;
  if (source.kind === 'profile') return `${command} --profile ${shellWord(source.profile)}`;
  if (source.kind === 'machine' || source.prefix === 'AWS') return command;
  // The AWS CLI knows nothing of a stage's own keys. Their names may hold a hyphen, which `$NAME` cannot.
  const assignments = ['ACCESS_KEY_ID', 'SECRET_ACCESS_KEY', 'SESSION_TOKEN'].map(
    (part) => `AWS_${part}="$(printenv ${shellWord(`${source.prefix}_${part}`)})"`,
  );
  return [...assignments, command].join(' ');
}

function shellWord(text: string): string {
  return /^[\w.=-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
