import { isToken, undress } from './dressing.js';

/** What one opening marks, without dressing. A `sentence` is any content of several tokens. */
export type Mark =
  | { readonly holds: 'nothing' | 'unfinished'; readonly text?: undefined }
  | { readonly holds: 'token' | 'sentence'; readonly text: string };

export const NOTHING: Mark = { holds: 'nothing' };
/** The mark is cut off, or left open. */
export const UNFINISHED: Mark = { holds: 'unfinished' };

export function markOf(content: string): Mark {
  const text = undress(content);
  if (text === '') return NOTHING;
  return { holds: isToken(text) ? 'token' : 'sentence', text };
}
