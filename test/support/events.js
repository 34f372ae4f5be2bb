/** An event as an API Gateway HTTP API sends it. A body that is not text or JSON by its type comes as base64; any other is read as UTF-8. */
export function httpEvent(method, target, body, { headers = {}, owner } = {}) {
  const [rawPath, rawQueryString = ''] = target.split('?');
  const type = headers['content-type'] ?? 'application/x-www-form-urlencoded';
  const isBase64Encoded = body !== undefined && !/^(text\/|application\/json)/.test(type);
  return {
    version: '2.0',
    routeKey: `${method} ${rawPath}`,
    rawPath,
    rawQueryString,
    headers: { accept: '*/*', host: 'api.example.com', 'content-type': type, 'user-agent': 'curl/8.5.0', ...headers },
    requestContext: {
      accountId: '123456789012',
      apiId: 'api',
      stage: '$default',
      requestId: 'gateway-request',
      http: { method, path: rawPath, protocol: 'HTTP/1.1', sourceIp: '192.0.2.1' },
      authorizer: owner && { lambda: { owner } },
    },
    body: isBase64Encoded ? Buffer.from(body).toString('base64') : body?.toString(),
    isBase64Encoded,
  };
}

export const sqsEvent = (bodies, receives = 1) => ({
  Records: bodies.map((body, i) => ({
    eventSource: 'aws:sqs',
    messageId: `message-${i}`,
    receiptHandle: `receipt-${i}`,
    attributes: { ApproximateReceiveCount: String(receives) },
    body,
  })),
});

export const SCHEDULED_EVENT = { version: '0', source: 'aws.events', 'detail-type': 'Scheduled Event', detail: {} };
