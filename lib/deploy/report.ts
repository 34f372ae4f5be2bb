/** What to tell the user, from the stack outputs that `serverless info --verbose` prints. */
export function deployReport(info: string, needsKey: boolean): string {
  // The stack is up by now, so a missing output is no reason to fail.
  const output = (name: string): string =>
    new RegExp(`^\\s*${name}: (\\S+)`, 'm').exec(info)?.[1] ?? `<no ${name} output>`;
  const url = output('HttpApiUrl');
  const key = needsKey ? ' -H "Authorization: Bearer $KMOVES_API_KEY"' : '';
  return `URL:     ${url}
Bucket:  ${output('BucketName')}
Alarms:  ${output('AlarmTopicArn')}

Try:
  curl -s ${url}/v1/dictionary-order/solve${key} --data-binary '7 2 atcoder'`;
}
