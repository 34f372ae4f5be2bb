import type { Step } from '../problem.js';

const LETTERS_PER_LINE = 72;

/** Every changed place is emptied, then takes its letter from another changed place. */
export function steps(s: string, answer: string): Step[] {
  const changed = [...s].flatMap((letter, i) => (letter === answer[i] ? [] : [i]));
  const lifted = [...changed];
  return changed.map((target) => {
    const letter = answer[target];
    const at = lifted.findIndex((i) => s[i] === letter);
    const [source] = lifted.splice(at, 1);
    const [from, to] = [source + 1, target + 1];
    return { type: 'letter', letter, from, to, cost: 1, text: `"${letter}" goes from place ${from} to place ${to}` };
  });
}

export function draw(s: string, changed: readonly boolean[]): string[] {
  const marks = changed.map((mark) => (mark ? '^' : ' ')).join('');
  const lines: string[] = [];
  for (let start = 0; start < s.length; start += LETTERS_PER_LINE) {
    lines.push(s.slice(start, start + LETTERS_PER_LINE), marks.slice(start, start + LETTERS_PER_LINE));
  }
  return lines;
}
