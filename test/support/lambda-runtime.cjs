// Loads a handler as Lambda does, and notes each environment variable that it reads.
const [handlerName, timeout] = process.argv.slice(2);
const read = new Set();
process.env = new Proxy(process.env, {
  get(env, name) {
    read.add(String(name));
    return env[name];
  },
});

const [file, exported] = handlerName.split('.');
const handler = require(`./${file}.cjs`)[exported];
let invocations = 0;
process.on('message', async (event) => {
  const context = { awsRequestId: `request-${++invocations}`, getRemainingTimeInMillis: () => timeout * 1000 };
  process.send({ result: await handler(event, context), read: [...read] });
});
process.send({ parameters: handler.length, version: process.version, read: [...read] });
