import { readFileSync } from 'node:fs';
import { parse } from 'yaml';

/** The checkout, from this file and from its bundle in build/ alike. */
export const ROOT = new URL('../../', import.meta.url);

export interface FunctionSpec {
  readonly name: string;
  /** Its bundle, relative to the checkout. */
  readonly file: string;
  readonly timeoutMs: number;
  /** A value is a literal, a reference to a resource, or a variable of the framework. */
  readonly environment: Readonly<Record<string, string | number | { Ref: string }>>;
  /** `access` is `problem` for the routes that KMOVES_PUBLIC opens. */
  readonly routes: readonly { method: string; path: string; access: 'open' | 'problem' | 'key' }[];
  readonly queues: readonly { resource: string; concurrency: number }[];
  readonly isScheduled: boolean;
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

/** Reads the literal values of serverless.yml. It is no CloudFormation interpreter. */
export function readService(): Service {
  const { provider, functions, resources } = parse(readFileSync(new URL('serverless.yml', ROOT), 'utf8'), {
    merge: true,
  });
  return {
    functions: Object.entries<DeclaredFunction>(functions).map(([name, declared]) =>
      specOf(name, declared, provider.timeout),
    ),
    resources: resources.Resources,
    authorizer: provider.httpApi.authorizers.keys.functionName,
  };
}

function specOf(name: string, declared: DeclaredFunction, defaultTimeout: number): FunctionSpec {
  const { handler, timeout = defaultTimeout, environment = {}, events = [] } = declared;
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
  };
}

function accessOf(authorizer: string | undefined): 'open' | 'problem' | 'key' {
  if (authorizer === undefined) return 'open';
  return authorizer.includes('problemAuthorizer') ? 'problem' : 'key';
}
