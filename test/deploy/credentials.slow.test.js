// `npm run deploy`, the framework included, against a server that plays STS, CloudFormation and a container's role, and
// notes who called.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ROOT, run } from '../support/processes.js';
import { scratch } from '../support/scratch.js';

const keys = (name) => `aws_access_key_id = ${name}\naws_secret_access_key = none`;
const ROLE_ARN = 'role_arn = arn:aws:iam::123456789012:role/deployer';
const GUARDED = `source_profile = work\n${ROLE_ARN}\nmfa_serial = phone`;
const SSO = 'sso_session = team\nsso_account_id = 123456789012\nsso_role_name = deployer';
const SHORT_LIVED = `credential_process = "${process.execPath}" short-lived.cjs`;
const ONLY_REGION = 'region = eu-north-1';
const ODD_NAME = "it's$(echo)";

const files = (defaultProfile) => ({
  '.aws/config': `[default]\n${defaultProfile}
[profile work]\n${keys('WORK')}
[profile guarded]\n${GUARDED}
[profile chained]\nsource_profile = guarded\n${ROLE_ARN}
[profile short]\n${SHORT_LIVED}
[profile sso]\n${SSO}
[sso-session team]\nsso_start_url = http://127.0.0.1:9\nsso_region = us-east-1`,
  '.aws/credentials': `[${ODD_NAME}]\n${keys('ODD')}`,
  [`.aws/sso/cache/${createHash('sha1').update('team').digest('hex')}.json`]: JSON.stringify({
    accessToken: 'old',
    expiresAt: '2020-01-01T00:00:00Z',
  }),
  // Each run gives new keys. Unless it is told their minutes, they are so near their end that the SDK renews them at once.
  'short-lived.cjs': `console.log(JSON.stringify({
    Version: 1, AccessKeyId: 'SHORT' + process.pid, SecretAccessKey: 'none', Expiration: new Date(Date.now() + (process.argv[2] ?? 4) * 60_000),
  }))`,
});
const ROLE = `<Credentials><AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>none</SecretAccessKey>
<SessionToken>token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials>`;
const refusal = (message) =>
  `<ErrorResponse><Error><Code>ValidationError</Code><Message>${message}</Message></Error></ErrorResponse>`;

/** With no `status` the stack is new, and the framework's call to create it is refused. */
async function startAws(status) {
  const calls = [];
  let machineKeys = 0;
  const server = createServer(async (request, response) => {
    if (request.url === '/machine') {
      const AccessKeyId = `MACHINE${++machineKeys}`;
      return response.end(
        JSON.stringify({ AccessKeyId, SecretAccessKey: 'none', Token: 'token', Expiration: '2999-01-01T00:00:00Z' }),
      );
    }
    const { Action, TokenCode, StackName } = Object.fromEntries(new URLSearchParams(await text(request)));
    const [, key, region] = /Credential=(\w+)\/\d+\/([\w-]+)/.exec(request.headers.authorization);
    calls.push({ Action, TokenCode, StackName, key, region });
    const stacks = status && `<Stacks><member><StackStatus>${status}</StackStatus></member></Stacks>`;
    const result = { AssumeRole: ROLE, DescribeStacks: stacks }[Action];
    if (result) response.end(`<${Action}Response><${Action}Result>${result}</${Action}Result></${Action}Response>`);
    else
      response
        .writeHead(400)
        .end(refusal(Action === 'DescribeStacks' ? 'The stack does not exist' : 'That is far enough'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return { calls, url: `http://127.0.0.1:${server.address().port}` };
}

/** The machine always has a role, which a deploy may use only if nothing else is set up. */
async function deploy(flags, env, { input, status, stage = 'my-prod', defaultProfile = keys('DEFAULT') } = {}) {
  const { calls, url } = await startAws(status);
  const HOME = scratch(files(defaultProfile));
  // The framework works in the folder .serverless, which other tests use in the checkout meanwhile.
  for (const name of ['serverless.yml', 'build/functions']) cpSync(ROOT + name, join(HOME, name), { recursive: true });
  const shell = {
    cwd: HOME,
    env: {
      HOME,
      AWS_CONFIG_FILE: undefined,
      AWS_SHARED_CREDENTIALS_FILE: undefined,
      AWS_ENDPOINT_URL: url,
      AWS_CONTAINER_CREDENTIALS_FULL_URI: `${url}/machine`,
      AWS_ACCESS_KEY_ID: 'PLAIN',
      KMOVES_PUBLIC: 'true',
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
      ...env,
    },
  };
  const args = [`${ROOT}build/deploy/main.js`, 'deploy', '--stage', stage, ...flags];
  return { ...(await run(process.execPath, args, { ...shell, input })), calls, shell };
}

const keysOf = (calls) => [...new Set(calls.map((call) => call.key))];
const EXPORTED_KEYS = { AWS_MY_PROD_ACCESS_KEY_ID: 'STAGE', AWS_MY_PROD_SECRET_ACCESS_KEY: 'none' };
const STAGE_KEYS = { 'AWS_MY-PROD_ACCESS_KEY_ID': 'STAGE', 'AWS_MY-PROD_SECRET_ACCESS_KEY': 'none' };
const NO_KEYS = { AWS_ACCESS_KEY_ID: '' };

test.each([
  [['--aws-profile', 'work'], STAGE_KEYS, 'WORK', 'the profile work, from --aws-profile'],
  [[], { ...STAGE_KEYS, 'AWS_MY-PROD_PROFILE': 'work' }, 'WORK', 'the profile work, from AWS_MY-PROD_PROFILE'],
  [[], { ...STAGE_KEYS, AWS_PROFILE: 'work' }, 'STAGE', 'the keys in AWS_MY-PROD_ACCESS_KEY_ID'],
  [[], { AWS_MY_PROD_PROFILE: 'work' }, 'WORK', 'the profile work, from AWS_MY_PROD_PROFILE'],
  [[], { ...EXPORTED_KEYS, AWS_PROFILE: 'work' }, 'STAGE', 'the keys in AWS_MY_PROD_ACCESS_KEY_ID'],
  [[], { AWS_PROFILE: 'work' }, 'WORK', 'the profile work, from AWS_PROFILE'],
  [[], { AWS_DEFAULT_PROFILE: 'work' }, 'PLAIN', 'the keys in AWS_ACCESS_KEY_ID'],
  [[], { ...NO_KEYS, AWS_DEFAULT_PROFILE: 'work' }, 'WORK', 'the profile work, from AWS_DEFAULT_PROFILE'],
  [[], { ...NO_KEYS, AWS_DEFAULT_PROFILE: 'absent' }, 'DEFAULT', 'the profile default'],
])('with %j and %j, kmoves and the framework both call as %s, and it is named', async (flags, env, key, origin) => {
  const { calls, stdout, stderr } = await deploy(flags, env);
  expect(stdout + stderr).toContain('That is far enough');
  expect(keysOf(calls)).toEqual([key]);
  expect(stdout.split('\n')[1]).toContain(`Credentials: ${origin}`);
});

test.each([
  ['named', ['--aws-profile', 'short']],
  ['default', []],
])('the framework renews the short-lived keys of a %s profile', async (_, flags) => {
  const { calls } = await deploy(flags, NO_KEYS, { defaultProfile: SHORT_LIVED });
  // The framework's other call runs beside these, and may share keys with one.
  const inTurn = calls.filter(({ Action }) => Action !== 'GetCallerIdentity');
  expect(inTurn.map(({ Action }) => Action)).toEqual(['DescribeStacks', 'DescribeStacks', 'CreateChangeSet']);
  expect(keysOf(inTurn)).toHaveLength(3);
  for (const key of keysOf(calls)) expect(key).toMatch(/^SHORT/);
});

test('a credential_process whose keys outlast the deploy runs once, as it may ask for a code', async () => {
  const { calls, stdout, stderr } = await deploy([], NO_KEYS, { defaultProfile: `${SHORT_LIVED} 60` });
  expect(stdout + stderr).toContain('That is far enough');
  expect(keysOf(calls)).toHaveLength(1);
});

test.each([
  [['--aws-profile=guarded'], {}],
  [[], { 'AWS_MY-PROD_PROFILE': 'chained' }],
  [[], NO_KEYS],
])('with %j and %j, an MFA code is asked for once', async (flags, env) => {
  const { calls, stdout, stderr } = await deploy(flags, env, { input: '123456\n', defaultProfile: GUARDED });
  const [assumed, ...others] = calls;
  expect((stderr + stdout).match(/MFA code|That is far enough/g)).toEqual(['MFA code', 'That is far enough']);
  expect(assumed).toMatchObject({ Action: 'AssumeRole', TokenCode: '123456', key: 'WORK' });
  expect(keysOf(others)).toEqual(['ROLE']);
});

describe('a profile that fails stops the deploy with its own error, and no other credentials are tried', () => {
  const FAILING_PROCESS = 'credential_process = echo The vault is locked >&2 && false';
  const stopped = (cause) => ({ code: 2, stderr: expect.stringContaining(cause), calls: [] });

  test.each([
    ['sso', 'aws sso login'],
    ['absent', 'profile: [absent]'],
  ])('if it is named %s', async (name, cause) => {
    expect(await deploy(['--aws-profile', name], {})).toMatchObject(stopped(cause));
  });

  test.each([
    [FAILING_PROCESS, {}, 'The vault is locked'],
    [FAILING_PROCESS, { AWS_CONTAINER_CREDENTIALS_FULL_URI: undefined }, 'The vault is locked'],
    [FAILING_PROCESS, { AWS_DEFAULT_PROFILE: 'absent' }, 'The vault is locked'],
    [FAILING_PROCESS, { AWS_CONFIG_FILE: '' }, 'The vault is locked'],
    [`source_profile = absent\n${ROLE_ARN}`, {}, 'profile: [absent]'],
    ['aws_access_key_id = HALF', {}, 'profile: [default]'],
    [SSO, {}, 'aws sso login'],
  ])('if it is the default, with %j and %j', async (defaultProfile, env, cause) => {
    expect(await deploy([], { ...NO_KEYS, ...env }, { defaultProfile })).toMatchObject(stopped(cause));
  });
});

describe("the machine's role", () => {
  test.each([ONLY_REGION, ''])(
    'is used, and the framework fetches its keys itself, if [default] holds %j',
    async (held) => {
      const { calls, stdout, stderr } = await deploy([], NO_KEYS, { defaultProfile: held });
      expect(stdout + stderr).toContain('That is far enough');
      expect(keysOf(calls)).toEqual(['MACHINE1', 'MACHINE2']);
      expect(stdout).toContain("Credentials: this machine's role");
    },
  );

  test('is used with no warning on a machine that has no profiles', async () => {
    const { calls, stdout, stderr } = await deploy([], { ...NO_KEYS, HOME: scratch() });
    expect(keysOf(calls)).toEqual(['MACHINE1', 'MACHINE2']);
    expect(stdout + stderr).not.toContain('AWS_DEFAULT_PROFILE');
  });

  test('is used for the stage `default`, whose own variable is AWS_DEFAULT_PROFILE', async () => {
    const { calls, stdout, stderr } = await deploy([], NO_KEYS, { stage: 'default', defaultProfile: ONLY_REGION });
    expect(stdout + stderr).toContain('That is far enough');
    expect(keysOf(calls)).toEqual(['MACHINE1']);
  });
});

describe('a stuck stack stops the deploy', () => {
  const REGION = ['--region', 'ap-south-1'];
  const commandIn = (stderr) => /(?:it with|then run): (.*)\n$/.exec(stderr)[1];

  test.each([
    ['ROLLBACK_COMPLETE', ['--aws-profile', ODD_NAME], {}, 'ODD'],
    ['ROLLBACK_FAILED', [], { KMOVES_PUBLIC: '', KMOVES_MEMORY_MB: '' }, 'PLAIN'],
    ['DELETE_FAILED', [], { ...NO_KEYS, KMOVES_ORIGINS: '' }, 'MACHINE2'],
    ['REVIEW_IN_PROGRESS', [], { ...EXPORTED_KEYS, AWS_PROFILE: 'work' }, 'STAGE'],
    ['CREATE_IN_PROGRESS', [], STAGE_KEYS, 'STAGE'],
    ['ROLLBACK_IN_PROGRESS', [], { AWS_MY_PROD_PROFILE: 'work' }, 'WORK'],
  ])('in %s, with %j and %j, and its command removes that stack as %s', async (status, flags, env, key) => {
    const options = { status, defaultProfile: ONLY_REGION };
    const { code, stderr, calls, shell } = await deploy([...REGION, ...flags], env, options);
    expect({ code, actions: calls.splice(0).map((call) => call.Action) }).toEqual({
      code: 2,
      actions: ['DescribeStacks'],
    });
    expect(commandIn(stderr)).toContain('npx serverless remove');

    symlinkSync(`${ROOT}node_modules`, join(shell.cwd, 'node_modules'));
    await run('bash', ['-c', commandIn(stderr)], shell);
    // The framework asks for the bucket that it is to empty.
    expect(calls).toContainEqual({
      Action: 'DescribeStackResource',
      StackName: 'kmoves-my-prod',
      region: 'ap-south-1',
      key,
    });
    expect(keysOf(calls)).toEqual([key]);
  });

  test.each([
    [
      'UPDATE_ROLLBACK_FAILED',
      ['--aws-profile', ODD_NAME],
      {},
      'continue-update-rollback',
      ['PLAIN', '--profile', ODD_NAME],
    ],
    ['UPDATE_ROLLBACK_FAILED', [], {}, 'continue-update-rollback', ['PLAIN']],
    ['UPDATE_ROLLBACK_FAILED', [], STAGE_KEYS, 'continue-update-rollback', ['STAGE']],
    ['UPDATE_IN_PROGRESS', [], EXPORTED_KEYS, 'cancel-update-stack', ['STAGE']],
  ])('in %s, with %j and %j, and its command is %s', async (status, flags, env, action, [key, ...profile]) => {
    const { code, stderr, shell } = await deploy([...REGION, ...flags], env, { status });
    expect(code).toBe(2);
    expect(stderr).not.toContain('remove');

    const showArguments = `aws() { printf '%s\\n' "$AWS_ACCESS_KEY_ID" "$@"; }`;
    const { stdout } = await run('bash', ['-c', `${showArguments}; ${commandIn(stderr)}`], shell);
    const command = ['cloudformation', action, '--stack-name', 'kmoves-my-prod', ...REGION];
    expect(stdout.trim().split('\n')).toEqual([key, ...command, ...profile]);
  });

  test.each([
    'UPDATE_COMPLETE_CLEANUP_IN_PROGRESS',
    'UPDATE_ROLLBACK_IN_PROGRESS',
    'UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS',
    'DELETE_IN_PROGRESS',
    'IMPORT_ROLLBACK_IN_PROGRESS',
  ])('in %s, and says only to wait', async (status) => {
    const { code, stderr } = await deploy(REGION, {}, { status });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(/wait for that to end\n$/) });
  });
});
