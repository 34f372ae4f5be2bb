import { type CloudFormationClient, DescribeStacksCommand, GetTemplateCommand } from '@aws-sdk/client-cloudformation';
import { invalid } from '../support/errors.js';
import { removalCommand, stackCommand } from './remedies.js';
import type { Settings } from './settings.js';
import type { Target } from './target.js';

/** A stack in one of these states can never be updated again. */
const ONLY_REMOVABLE = ['ROLLBACK_COMPLETE', 'ROLLBACK_FAILED', 'DELETE_FAILED'];
/** In any other state that is under way, a removal would be refused only after it had deleted zips that are needed. */
const IN_FIRST_DEPLOY = ['REVIEW_IN_PROGRESS', 'CREATE_IN_PROGRESS', 'ROLLBACK_IN_PROGRESS'];
/** What serverless.yml allows when no origin is. */
const NO_ORIGIN = 'https://none.invalid';

/** Undefined if there is no such stack, or it has no functions yet. Throws if that cannot be told. */
export async function deployedSettings(
  client: CloudFormationClient,
  StackName: string,
  target: Target,
): Promise<Settings | undefined> {
  try {
    const status = (await client.send(new DescribeStacksCommand({ StackName }))).Stacks?.[0].StackStatus ?? '';
    if (ONLY_REMOVABLE.includes(status)) {
      throw new Error(`it is ${status}, and cannot be updated; remove it with: ${removalCommand(target, process.env)}`);
    }
    if (status === 'UPDATE_ROLLBACK_FAILED') {
      const command = stackCommand('continue-update-rollback', StackName, target);
      throw new Error(`it is ${status}; mend the cause in its events, then run: ${command}`);
    }
    if (status === 'UPDATE_IN_PROGRESS') {
      const command = stackCommand('cancel-update-stack', StackName, target);
      throw new Error(`it is ${status}; wait, or if that update is stuck, cancel it with: ${command}`);
    }
    if (IN_FIRST_DEPLOY.includes(status)) {
      throw new Error(
        `it is ${status}; wait, or if its first deploy is stuck, remove it with: ${removalCommand(target, process.env)}`,
      );
    }
    if (status.endsWith('_IN_PROGRESS')) throw new Error(`it is ${status}; wait for that to end`);
    return settingsIn((await client.send(new GetTemplateCommand({ StackName }))).TemplateBody ?? '');
  } catch (error) {
    const { name, message } = error as Error;
    if (name === 'ValidationError' && message.includes('does not exist')) return undefined;
    throw invalid(`nothing was deployed, as the settings of the stack ${StackName} cannot be read: ${message}`);
  }
}

/** Each setting is read where it acts, so no record of it can be missing or stale. A rollback also restores the template. */
export function settingsIn(template: string): Settings | undefined {
  // A first deploy makes a stack with only a bucket for the code, and goes back to that if the rest fails.
  if (!template.includes('AWS::Lambda::Function')) return undefined;
  const { Resources } = JSON.parse(template);
  function properties(id: string) {
    if (Resources[id]) return Resources[id].Properties;
    throw new Error(`its template has no ${id}`);
  }
  return {
    KMOVES_KEY_DIGESTS: properties('AuthorizerLambdaFunction').Environment.Variables.KMOVES_KEY_DIGESTS,
    KMOVES_PUBLIC: String(!properties('HttpApiRouteGetV1Problems').AuthorizerId),
    KMOVES_ORIGINS: properties('HttpApi').CorsConfiguration?.AllowOrigins['Fn::Split'][1].replace(NO_ORIGIN, '') ?? '',
    KMOVES_INBOX_OPTIONS: properties('ScheduleLambdaFunction').Environment.Variables.KMOVES_INBOX_OPTIONS,
    KMOVES_MEMORY_MB: String(properties('WorkerLambdaFunction').MemorySize),
    KMOVES_SCHEDULE_MINUTES: properties('ScheduleEventsRuleSchedule1').ScheduleExpression.replace(/\D/g, ''),
  };
}

export async function stackOutputs(client: CloudFormationClient, StackName: string): Promise<Record<string, string>> {
  const { Stacks } = await client.send(new DescribeStacksCommand({ StackName }));
  return Object.fromEntries(Stacks?.[0].Outputs?.map(({ OutputKey, OutputValue }) => [OutputKey, OutputValue]) ?? []);
}
