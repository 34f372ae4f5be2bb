import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

/** The checkout, from this file and from its bundle in build/ alike. */
export const ROOT = new URL('../../', import.meta.url);

/** `problem` is for the routes that KMOVES_PUBLIC opens. */
type Access = 'open' | 'problem' | 'key';

export interface FunctionSpec {
  readonly name: string;
  /** Its bundle, relative to the checkout. */
  readonly file: string;
  readonly timeoutMs: number;
  /** A value is a literal, a reference to a resource, or a variable of the framework. */
  readonly environment: Readonly<Record<string, string | number | { Ref: string }>>;
  readonly routes: readonly { method: string; path: string; access: Access }[];
  readonly queues: readonly { resource: string; concurrency: number }[];
  readonly isScheduled: boolean;
  readonly writesOutbox: boolean;
}

export interface Resource {
  readonly Type: string;
  readonly Properties: Readonly<Record<string, unknown>>;
}

export interface Service {
  readonly functions: readonly FunctionSpec[];
  readonly resources: Readonly<Record<string, Resource>>;
  /** The name of the function that checks keys. */
  readonly authorizer: string;
  readonly cors: Readonly<Record<'AllowMethods' | 'AllowHeaders' | 'ExposeHeaders', readonly string[]>>;
}

export interface Attribute {
  readonly 'Fn::GetAtt': readonly [resource: string, attribute: string];
}

interface DeclaredFunction {
  handler: string;
  timeout?: number;
  environment?: FunctionSpec['environment'];
  events?: {
    httpApi?: { method: string; path: string; authorizer?: string };
    sqs?: { arn: Attribute; maximumConcurrency: number };
    schedule?: string;
  }[];
}

interface Template {
  provider: { timeout: number; httpApi: { authorizers: { keys: { functionName: string } } } };
  custom: { outboxWriter: string };
  functions: Record<string, DeclaredFunction>;
  resources: {
    Resources: Service['resources'];
    extensions: { HttpApi: { Properties: { CorsConfiguration: Service['cors'] } } };
  };
}

/** Reads the literal values of serverless.yml. It is no CloudFormation interpreter. */
export function readService(): Service {
  const template: Template = parse(readFileSync(new URL('serverless.yml', ROOT), 'utf8'), { merge: true });
  return {
    functions: Object.keys(template.functions).map((name) => specOf(name, template)),
    resources: template.resources.Resources,
    authorizer: template.provider.httpApi.authorizers.keys.functionName,
    cors: template.resources.extensions.HttpApi.Properties.CorsConfiguration,
  };
}

function specOf(name: string, { provider, custom, functions }: Template): FunctionSpec {
  const { handler, timeout = provider.timeout, environment = {}, events = [] } = functions[name];
  /** A route names no authorizer, a declared one, or a variable that KMOVES_PUBLIC decides. */
  const accessOf = (authorizer: string | undefined): Access => {
    if (authorizer === undefined) return 'open';
    return Object.hasOwn(provider.httpApi.authorizers, authorizer) ? 'key' : 'problem';
  };
  return {
    name,
    file: handler.replace(/\.handler$/, '.cjs'),
    timeoutMs: timeout * 1000,
    environment,
    routes: events
      .flatMap(({ httpApi }) => httpApi ?? [])
      .map(({ method, path, authorizer }) => ({ method, path, access: accessOf(authorizer) })),
    queues: events
      .flatMap(({ sqs }) => sqs ?? [])
      .map(({ arn, maximumConcurrency }) => ({ resource: arn['Fn::GetAtt'][0], concurrency: maximumConcurrency })),
    isScheduled: events.some(({ schedule }) => schedule !== undefined),
    writesOutbox: name === custom.outboxWriter,
  };
}
