// `npm run deploy`, the framework included, against a server that plays STS and CloudFormation and notes who called.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, run } from '../support/processes.js';
import { scratch } from '../support/scratch.js';

const keys = (name) => `aws_access_key_id = ${name}\naws_secret_access_key = none`;
const FILES = {
  '.aws/config': `[default]\n${keys('DEFAULT')}
[profile work]\n${keys('WORK')}
[profile guarded]\nsource_profile = work\nrole_arn = arn:aws:iam::123456789012:role/deployer\nmfa_serial = phone
[profile sso]\nsso_session = team\nsso_account_id = 123456789012\nsso_role_name = deployer
[sso-session team]\nsso_start_url = http://127.0.0.1:9\nsso_region = us-east-1`,
  [`.aws/sso/cache/${createHash('sha1').update('team').digest('hex')}.json`]: JSON.stringify({
    accessToken: 'old',
    expiresAt: '2020-01-01T00:00:00Z',
  }),
};
const ROLE = `<Credentials><AccessKeyId>ROLE</AccessKeyId><SecretAccessKey>none</SecretAccessKey>
<SessionToken>token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials>`;
const refusal = (message) =>
  `<ErrorResponse><Error><Code>ValidationError</Code><Message>${message}</Message></Error></ErrorResponse>`;

/** With no `status` the stack is new, and the framework's first call is refused. */
async function deploy(flags, env, { input, status } = {}) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const { Action, TokenCode } = Object.fromEntries(new URLSearchParams(await text(request)));
    calls.push({ Action, TokenCode, key: /Credential=(\w+)/.exec(request.headers.authorization)[1] });
    const stacks = status && `<Stacks><member><StackStatus>${status}</StackStatus></member></Stacks>`;
    const result = Action === 'AssumeRole' ? ROLE : stacks;
    const isOurs = calls.filter((call) => call.Action !== 'AssumeRole').length === 1;
    if (result) response.end(`<${Action}Response><${Action}Result>${result}</${Action}Result></${Action}Response>`);
    else response.writeHead(400).end(refusal(isOurs ? 'The stack does not exist' : 'That is far enough'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const HOME = scratch(FILES);
  // The framework works in the folder .serverless, which other tests use in the checkout meanwhile.
  for (const name of ['serverless.yml', 'build/functions']) cpSync(ROOT + name, join(HOME, name), { recursive: true });
  const result = await run(
    process.execPath,
    [`${ROOT}build/deploy/main.js`, 'deploy', '--stage', 'my-prod', ...flags],
    {
      cwd: HOME,
      input,
      env: {
        HOME,
        AWS_CONFIG_FILE: join(HOME, '.aws/config'),
        AWS_ENDPOINT_URL: `http://127.0.0.1:${server.address().port}`,
        AWS_ACCESS_KEY_ID: 'PLAIN',
        KMOVES_PUBLIC: 'true',
        ...env,
      },
    },
  );
  return { ...result, calls };
}

const STAGE_KEYS = { 'AWS_MY-PROD_ACCESS_KEY_ID': 'STAGE', 'AWS_MY-PROD_SECRET_ACCESS_KEY': 'none' };

test.each([
  [['--aws-profile', 'work'], STAGE_KEYS, 'WORK'],
  [[], { ...STAGE_KEYS, 'AWS_MY-PROD_PROFILE': 'work' }, 'WORK'],
  [[], { ...STAGE_KEYS, AWS_PROFILE: 'work' }, 'STAGE'],
  [[], { AWS_PROFILE: 'work' }, 'WORK'],
  [[], { AWS_DEFAULT_PROFILE: 'work' }, 'PLAIN'],
  [[], { AWS_DEFAULT_PROFILE: 'work', AWS_ACCESS_KEY_ID: '' }, 'WORK'],
  [[], { AWS_DEFAULT_PROFILE: 'absent', AWS_ACCESS_KEY_ID: '' }, 'DEFAULT'],
])('with %j and %j, kmoves and the framework both call as %s', async (flags, env, key) => {
  const { calls, stdout, stderr } = await deploy(flags, env);
  expect(stdout + stderr).toContain('That is far enough');
  expect(new Set(calls.map((call) => call.key))).toEqual(new Set([key]));
});

test('an MFA code is asked for once', async () => {
  const { calls, stdout, stderr } = await deploy(['--aws-profile=guarded'], {}, { input: '123456\n' });
  const [assumed, ...others] = calls;
  expect((stderr + stdout).match(/MFA code|That is far enough/g)).toEqual(['MFA code', 'That is far enough']);
  expect(assumed).toEqual({ Action: 'AssumeRole', TokenCode: '123456', key: 'WORK' });
  expect(new Set(others.map((call) => call.key))).toEqual(new Set(['ROLE']));
});

test.each([
  ['sso', 'aws sso login'],
  ['absent', 'profile: [absent]'],
])(
  "the profile %s stops the deploy with the SDK's message, and no other credentials are tried",
  async (name, cause) => {
    expect(await deploy(['--aws-profile', name], {})).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
      calls: [],
    });
  },
);

test('a stack in ROLLBACK_COMPLETE stops the deploy, with the command that removes it', async () => {
  const { code, stdout, stderr } = await deploy(['--aws-profile', 'work'], {}, { status: 'ROLLBACK_COMPLETE' });
  expect({ code, stdout }).toEqual({ code: 2, stdout: 'Region:  us-east-1, from AWS_REGION\n' });
  expect(stderr).toContain('delete-stack --stack-name kmoves-my-prod --region us-east-1 --profile work\n');
});
