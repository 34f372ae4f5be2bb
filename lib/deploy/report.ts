/** What to tell the user, from the stack outputs that `serverless info --verbose` prints. */
export function deployReport(info: string, needsKey: boolean): string {
  const output = (name: string): string => {
    const value = new RegExp(`^\\s*${name}: (\\S+)`, 'm').exec(info)?.[1];
    if (value === undefined) throw new Error(`the stack is deployed, but its outputs have no ${name}`);
    return value;
  };
  const url = output('HttpApiUrl');
  const key = needsKey ? ' -H "Authorization: Bearer $KMOVES_API_KEY"' : '';
  return `URL:     ${url}
Bucket:  ${output('BucketName')}
Alarms:  ${output('AlarmTopicArn')}

Try:
  curl -s ${url}/v1/dictionary-order/solve${key} --data-binary '7 2 atcoder'`;
}
