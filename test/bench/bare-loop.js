// The least that `kmoves evaluate` could do: parse each line, solve it, and print JSON.
import { createReadStream, writeSync } from 'node:fs';
import { solve } from 'kmoves';

let rest = '';
for await (const piece of createReadStream(process.argv[2], 'utf8')) {
  const lines = (rest + piece).split('\n');
  rest = lines.pop();
  let results = '';
  for (const line of lines) {
    const { problem, s, digits, k, rule } = JSON.parse(line);
    results += `${JSON.stringify(solve(problem, s ? { s, k } : { digits, k, rule }))}\n`;
  }
  writeSync(1, results);
}
