// The template and the zips, held to what AWS enforces and the emulators do not. A handler may take no callback, a reply
// has at most 6 MiB, a body comes as base64 or as UTF-8, and an empty variable may be dropped. A new account may allow only
// 512 MB and no reserved concurrency. A queue must hide a message for six timeouts, and gzip must be one member.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fileStore, s3Client } from '../../lib/aws/file-store.js';
import { sqsClient } from '../../lib/aws/step-queue.js';
import { settingsIn } from '../../lib/deploy/deployed.js';
import { readSettings } from '../../lib/deploy/settings.js';
import { BUCKET, startEmulators } from '../../lib/local/emulators.js';
import { endpointEnvironment, OFFLINE_ENVIRONMENT } from '../../lib/local/offline.js';
import { readService } from '../../lib/local/service.js';
import { httpEvent, SCHEDULED_EVENT, sqsEvent } from '../support/events.js';
import { packageService, resourcesOf, startLambda } from '../support/lambda-process.js';
import { ROOT, run, until } from '../support/processes.js';
import { takeMessages } from '../support/queues.js';
import { scratch } from '../support/scratch.js';

const KEY = 'a-secret-key-that-is-long';
const VARIANT = {
  KMOVES_PUBLIC: 'true',
  KMOVES_ORIGINS: 'https://example.com,http://localhost:5173',
  KMOVES_INBOX_OPTIONS: 'rule=segments&extract',
  KMOVES_MEMORY_MB: '1769',
  KMOVES_SCHEDULE_MINUTES: '1',
};
const service = readService();
const lambdas = {};
let packaged;
/** The same service, packaged with other settings. */
let variant;
let emulators;

beforeAll(async () => {
  packaged = await packageService({ KMOVES_API_KEYS: `team:${KEY}`, AWS_REGION: '' });
  variant = await packageService({ ...VARIANT, AWS_REGION: 'ap-south-1' });
  emulators = await startEmulators(service, scratch());
  const base = { ...OFFLINE_ENVIRONMENT, ...endpointEnvironment(emulators.endpoints) };
  for (const { name } of service.functions)
    lambdas[name] = await startLambda(packaged, name, { refs: emulators.refs, base });
});
afterAll(async () => {
  for (const lambda of Object.values(lambdas)) lambda.stop();
  await emulators.stop();
});

const openRoutes = (template) =>
  resourcesOf(template, 'AWS::ApiGatewayV2::Route')
    .filter(({ AuthorizationType }) => AuthorizationType === 'NONE')
    .map(({ RouteKey }) => RouteKey);

describe('the template', () => {
  const all = (type) => resourcesOf(packaged.template, type);

  test('puts every route under /v1 behind the authorizer', () => {
    expect(openRoutes(packaged.template)).toEqual(['GET /', 'GET /openapi.json']);
  });

  test("with KMOVES_PUBLIC, opens the problems' routes alone", () => {
    const { template } = variant;
    const routes = resourcesOf(template, 'AWS::ApiGatewayV2::Route').map(({ RouteKey }) => RouteKey);
    expect(openRoutes(template)).toEqual(routes.filter((route) => !/\/v1\/(batches|uploads|\{)/.test(route)));
  });

  test("states each route's authorization, as CloudFormation would keep an authorizer that is left out", () => {
    for (const { template } of [packaged, variant]) {
      for (const { RouteKey, AuthorizationType, AuthorizerId } of resourcesOf(template, 'AWS::ApiGatewayV2::Route'))
        expect(AuthorizationType, RouteKey).toBe(AuthorizerId ? 'CUSTOM' : 'NONE');
    }
  });

  test("reads no origins from an earlier release's template, which has no CORS", () => {
    const old = structuredClone(variant.template);
    delete old.Resources.HttpApi.Properties.CorsConfiguration;
    expect(settingsIn(JSON.stringify(old)).KMOVES_ORIGINS).toBe('');
  });

  test('gives back every setting that it was made with', () => {
    expect(settingsIn(JSON.stringify(packaged.template))).toEqual(readSettings({ KMOVES_API_KEYS: `team:${KEY}` }));
    expect(settingsIn(JSON.stringify(variant.template))).toEqual(readSettings(VARIANT));
  });

  test('has a rate that EventBridge takes', () => {
    const rates = [packaged, variant].map(
      ({ template }) => resourcesOf(template, 'AWS::Events::Rule')[0].ScheduleExpression,
    );
    expect(rates).toEqual(['rate(5 minutes)', 'rate(1 minute)']);
  });

  test('allows only the listed origins, and has no route that would take a preflight to the authorizer', () => {
    const [{ CorsConfiguration: withoutOrigins }] = all('AWS::ApiGatewayV2::Api');
    expect(withoutOrigins.AllowOrigins).toEqual({ 'Fn::Split': [',', 'https://none.invalid'] });
    expect(variant.template.Resources.HttpApi.Properties.CorsConfiguration).toEqual({
      ...service.cors,
      AllowOrigins: { 'Fn::Split': [',', VARIANT.KMOVES_ORIGINS] },
    });
    expect(all('AWS::ApiGatewayV2::Route').filter(({ RouteKey }) => /^(ANY|OPTIONS|\$default)/.test(RouteKey))).toEqual(
      [],
    );
  });

  test('holds no key, and neither does anything packaged beside it', () => {
    const files = readdirSync(packaged.folder).filter((name) => name.endsWith('.json'));
    expect(files).toContain('serverless-state.json');
    expect(files.filter((name) => readFileSync(join(packaged.folder, name), 'utf8').includes(KEY))).toEqual([]);
  });

  test('gives each function the runtime, a declared role and a log retention, and reserves no concurrency', () => {
    const roles = all('AWS::IAM::Role').map(({ id }) => id);
    for (const each of all('AWS::Lambda::Function')) {
      expect(each).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'] });
      expect(each.ReservedConcurrentExecutions).toBeUndefined();
      expect(roles).toContain(each.Role['Fn::GetAtt'][0]);
    }
    expect(roles).not.toContain('IamRoleLambdaExecution');
    expect(all('AWS::Logs::LogGroup').map((group) => group.RetentionInDays)).toEqual(
      [...service.functions, 'the access log'].map(() => 30),
    );
    for (const { routes, timeoutMs } of service.functions)
      if (routes.length > 0) expect(timeoutMs).toBeLessThan(30_000);
    expect(all('AWS::ApiGatewayV2::Stage')[0].DefaultRouteSettings.ThrottlingRateLimit).toBeGreaterThan(0);
  });

  test('asks for no more than 512 MB, unless it is told to, and takes the region from AWS_REGION', () => {
    const most = (template) =>
      Math.max(...resourcesOf(template, 'AWS::Lambda::Function').map(({ MemorySize }) => MemorySize));
    expect(most(packaged.template)).toBe(512);
    expect(most(variant.template)).toBe(1769);
    expect(JSON.parse(readFileSync(join(variant.folder, 'serverless-state.json'))).service.provider.region).toBe(
      'ap-south-1',
    );
    expect(variant.stdout).toContain('Region:  ap-south-1, from AWS_REGION');
  });

  test("logs each request with the gateway's errors, on one line, and nothing that a client typed", () => {
    const { Format } = all('AWS::ApiGatewayV2::Stage')[0].AccessLogSettings;
    const variables = Object.values(JSON.parse(Format));
    expect(variables).toEqual(
      expect.arrayContaining(['$context.integrationErrorMessage', '$context.authorizer.error']),
    );
    expect(Format).not.toMatch(/\n|path|identity|header|query/i);
  });

  test("lets a role of the user's own, such as Bedrock's, write to the inbox: the bucket denies only plain HTTP", () => {
    const { Statement } = packaged.template.Resources.BucketPolicy.Properties.PolicyDocument;
    expect(Statement.map(({ Condition }) => Condition)).toEqual([{ Bool: { 'aws:SecureTransport': 'false' } }]);
  });

  test("gives each queue six times its function's timeout, partial failures, a cap and a dead-letter queue", () => {
    const mappings = all('AWS::Lambda::EventSourceMapping');
    const target = (attribute) => packaged.template.Resources[attribute['Fn::GetAtt'][0]].Properties;
    for (const { EventSourceArn, FunctionName, FunctionResponseTypes, BatchSize } of mappings) {
      expect(target(EventSourceArn).VisibilityTimeout).toBe(6 * target(FunctionName).Timeout);
      expect(target(EventSourceArn).RedrivePolicy.deadLetterTargetArn['Fn::GetAtt'][0]).toBe('DeadLetterQueue');
      expect(FunctionResponseTypes).toEqual(['ReportBatchItemFailures']);
      expect(BatchSize).toBe(1);
    }
    expect(mappings.map(({ ScalingConfig }) => ScalingConfig.MaximumConcurrency)).toEqual([4, 2]);
  });
});

describe('out of their zips', () => {
  const solve = (name, body, headers) =>
    lambdas[name].invoke(httpEvent('POST', `/v1/${name}/solve`, body, { headers }));
  const logsOf = (name) =>
    lambdas[name].logs
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  test('the problems answer base64 and plain bodies', async () => {
    await until(async () => JSON.parse((await solve('dictionary-order', '7 2\natcoder\n')).body).cache === 'hit');
    const plain = await solve('dictionary-order', '{"s":"atcoder","k":2}', { 'content-type': 'application/json' });
    expect(plain.statusCode).toBe(200);
    expect(JSON.parse(plain.body)).toMatchObject({ answer: 'actoder', cache: 'hit' });
    expect((await solve('matchstick-number', '1 3 1', { accept: 'text/plain' })).body).toBe('71\n');
    expect((await solve('matchstick-number', undefined)).statusCode).toBe(400);
  });

  test("the largest replies fit Lambda's 6 MiB, and gzip is one member", async () => {
    const digits = Array.from({ length: 1_000_000 }, (_, i) => '14578'[Math.floor(i * Math.PI * i) % 5]).join('');
    const gzip = await solve('matchstick-number', `1000000 1000000000 ${digits}`, {
      accept: 'text/plain',
      'accept-encoding': 'deflate, gzip',
    });
    const plain = await solve('matchstick-number', '1 11999998 1', { accept: 'text/plain' });
    const json = await solve(
      'matchstick-number',
      JSON.stringify({ digits: '8'.repeat(1_000_000), k: 1e9, rule: 'conserved' }),
    );
    for (const reply of [gzip, plain, json]) {
      expect(reply.statusCode).toBe(200);
      expect(JSON.stringify(reply).length).toBeLessThan(6 * 2 ** 20);
    }
    // The trailer gives the length of its own member, so it is the whole length only if there is one.
    expect(Buffer.from(gzip.body, 'base64').subarray(-4).readUInt32LE()).toBe(501_000_001);
    const small = await solve('matchstick-number', '1 400001 0', { accept: 'text/plain', 'accept-encoding': 'gzip' });
    expect(String(gunzipSync(Buffer.from(small.body, 'base64'))) === `7${'1'.repeat(199_999)}9\n`).toBe(true);
  });

  async function deliver(...names) {
    const sqs = sqsClient({ endpoint: emulators.endpoints.sqs });
    for (const name of names) {
      const queue = name === 'worker' ? 'WorkQueue' : 'ControlQueue';
      await lambdas[name].invoke(sqsEvent(await takeMessages(sqs, emulators.refs[queue])));
    }
  }

  function expectWatchedBy(alarmId, name) {
    const alarm = packaged.template.Resources[alarmId].Properties;
    const emitted = logsOf(name).find((line) => line[alarm.MetricName]);
    expect(emitted._aws.CloudWatchMetrics[0]).toMatchObject({
      Namespace: alarm.Namespace,
      Dimensions: [alarm.Dimensions.map(({ Name }) => Name)],
    });
    expect(emitted.service).toBe(alarm.Dimensions[0].Value);
    expect(alarm).toMatchObject({ Statistic: 'Sum', Threshold: 0, AlarmActions: [{ Ref: 'AlarmTopic' }] });
  }

  test('a bad inbox file gives the metric that its alarm watches, and a score of 0 is published', async () => {
    const files = fileStore(s3Client({ endpoint: emulators.endpoints.s3 }), BUCKET);
    await files.put('inbox/bad', 'no rows here');
    await files.put('inbox/wrong', 's,k,output\nba,2,ba\n');
    await lambdas.schedule.invoke(SCHEDULED_EVENT);
    await deliver('coordinator', 'worker', 'coordinator', 'coordinator');
    await until(() => /"inbox_score":.*\n/.test(lambdas.coordinator.logs));
    expectWatchedBy('InboxFailuresAlarm', 'coordinator');
    expect(logsOf('coordinator')).toContainEqual(expect.objectContaining({ inbox_score: 0, _aws: expect.anything() }));
  });

  describe('a body that the gateway read as UTF-8', () => {
    const CSV = { 'content-type': 'text/csv' };
    const submit = async (body, headers) =>
      JSON.parse(
        (await lambdas.batches.invoke(httpEvent('POST', '/v1/batches', body, { headers, owner: 'team' }))).body,
      );

    async function summaryOf(body, headers) {
      const { id } = await submit(body, headers);
      await deliver('coordinator', 'worker', 'coordinator');
      return JSON.parse(
        (await lambdas.batches.invoke(httpEvent('GET', `/v1/batches/${id}`, undefined, { owner: 'team' }))).body,
      ).summary;
    }

    test('merges no groups of a Windows-1252 sheet, and names the cause', async () => {
      const sheet = Buffer.from('s,k,output,group\nba,2,ab,modèle\nba,2,ab,modéle\n', 'latin1');
      expect(await summaryOf(sheet, CSV)).toMatchObject({
        errors: 2,
        firstError: { message: expect.stringContaining('UTF-8') },
      });
    });

    test('is graded if it is sound, though an output holds U+FFFD', async () => {
      expect((await summaryOf('s,k,output\nba,2,a\ufffd\nba,2,ab\n', CSV)).verdicts).toMatchObject({
        malformed: 1,
        accepted: 1,
      });
    });

    test.each([gzipSync('s,k\na,0\n'), Buffer.from('\ufeff1 0 a', 'utf16le')])(
      'is refused if it was gzip or UTF-16',
      async (body) => {
        const errors = [await submit(body, CSV), JSON.parse((await solve('dictionary-order', body, CSV)).body)];
        expect(errors.map(({ error }) => error.message)).toEqual(
          errors.map(() => expect.stringContaining('application/octet-stream')),
        );
      },
    );
  });

  test('the authorizer names the owner of a key, and denies all else', async () => {
    const decide = (authorization) => lambdas.authorizer.invoke({ type: 'REQUEST', headers: { authorization } });
    expect(await decide(`Bearer ${KEY}`)).toEqual({ isAuthorized: true, context: { owner: 'team' } });
    const digest = /team:(\w+)/.exec(JSON.stringify(packaged.template))[1];
    for (const header of [KEY, 'Bearer ', `Bearer ${digest}`, `Basic ${KEY}`, undefined]) {
      expect(await decide(header)).toEqual({ isAuthorized: false });
    }
  });

  test("the page's content policy allows S3's domain in each public partition, and no other host", async () => {
    const { headers } = await lambdas.site.invoke(httpEvent('GET', '/'));
    expect(/connect-src ([^;]*)/.exec(headers['content-security-policy'])[1].split(' ')).toEqual([
      "'self'",
      ...['com', 'com.cn', 'eu'].map((suffix) => `https://*.amazonaws.${suffix}`),
    ]);
  });

  test('the batches refuse an event that names no owner', async () => {
    expect((await lambdas.batches.invoke(httpEvent('GET', '/v1/batches'))).statusCode).toBe(401);
  });

  test('logs are JSON with ids and metrics, and hold neither keys nor inputs', async () => {
    const headers = { authorization: `Bearer ${KEY}` };
    await solve('dictionary-order', '12 2 privateword!', headers);
    await lambdas['dictionary-order'].invoke(
      httpEvent('POST', '/v1/dictionary-order/check', '{"s":"privateword","k":0,"output":"privateword"}', { headers }),
    );
    await lambdas.site.invoke(httpEvent('GET', '/v1/privateword?privateword', undefined, { headers }));
    const created = await lambdas.batches.invoke(
      httpEvent('POST', '/v1/batches', 'privateword', { headers, owner: 'team' }),
    );
    await lambdas.worker.invoke(sqsEvent(['privateword']));
    await lambdas.schedule.invoke(SCHEDULED_EVENT);
    await until(
      () =>
        lambdas.worker.logs.includes('"errors":1') && lambdas['dictionary-order'].logs.includes('"verdict_accepted":1'),
    );

    expect(logsOf('dictionary-order')).toContainEqual(
      expect.objectContaining({ requestId: expect.any(String), status: 400, code: 'invalid_input' }),
    );
    expect(logsOf('dictionary-order')).toContainEqual(
      expect.objectContaining({ cache_hit: 1, _aws: expect.anything() }),
    );
    expect(logsOf('batches')).toContainEqual(expect.objectContaining({ batchId: JSON.parse(created.body).id }));
    expect(
      Object.values(lambdas)
        .map(({ logs }) => logs)
        .join(''),
    ).not.toMatch(new RegExp(`privateword|atcoder|${KEY}`));

    expectWatchedBy('LoggedErrorsAlarm', 'worker');
  });

  test.each(service.functions)(
    '$name takes no callback, and reads just the variables that the template gives it',
    ({ name }) => {
      const { parameters, read, given } = lambdas[name];
      // These belong to Node, the SDK and Powertools, and all are optional.
      const isOurs = (variable) =>
        !/^(_?AWS_|POWERTOOLS_|SMITHY_|NODE_|WATCH_REPORT_|_X_AMZN_|LOG_LEVEL$|TZ$|HOME|USERPROFILE$|ENVIRONMENT$|Symbol\()|COLOR|^TERM$/.test(
          variable,
        );
      expect(parameters).toBeLessThan(3);
      expect(read.filter(isOurs).sort()).toEqual(given.filter(isOurs).sort());
    },
  );
});

test.each([
  ['deploy', { KMOVES_API_KEYS: 'team:x' }, 'at least 20 characters'],
  ['package', { KMOVES_API_KEYS: 'team:x' }, 'at least 20 characters'],
  ['deploy', { KMOVES_PUBLIC: 'true', AWS_REGION: '' }, 'no region'],
  ['deploy', { KMOVES_PUBLIC: 'true' }, 'the settings of the stack kmoves-dev cannot be read'],
])('%s with %j stops before it runs the framework', async (command, env, cause) => {
  const { code, stderr } = await run(process.execPath, ['build/deploy/main.js', command], { cwd: ROOT, env });
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(`^kmoves: .*${cause}.*\n$`) });
});

test('every alarm names a page that exists', () => {
  const pages = resourcesOf(packaged.template, 'AWS::CloudWatch::Alarm').map(
    ({ AlarmDescription }) => /docs\/\S+\.md/.exec(AlarmDescription)[0],
  );
  expect(pages.length).toBeGreaterThan(0);
  expect(pages.filter((page) => !existsSync(ROOT + page))).toEqual([]);
});
