import type { Prompt } from '../problem.js';

export const prompt = (): Prompt => ({
  rules: `You are given a string s of lowercase letters, and a number k. Rearrange the letters of s, using each exactly once. At most k places may end up with a different letter than they had; a place that ends up with an equal letter does not count. Of all the strings that can be made so, find the one that comes first in dictionary order.`,
  example: {
    text: 'dcab',
    k: 3,
    answer: 'acbd',
    how: 'Places 1, 3 and 4 change. "abcd" would come earlier, but changes 4 places.',
  },
});
