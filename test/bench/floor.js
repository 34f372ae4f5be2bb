// The least that grading could do: read JSON Lines on one thread, parse each line, and print a small line for it.
import { createReadStream, writeSync } from 'node:fs';

let rest = '';
let line = 0;
for await (const piece of createReadStream(process.argv[2], 'utf8')) {
  const lines = (rest + piece).split('\n');
  rest = lines.pop();
  let results = '';
  for (const text of lines)
    results += `${JSON.stringify({ id: JSON.parse(text).id, line: ++line, verdict: 'accepted' })}\n`;
  writeSync(1, results);
}
