import { createContext } from 'preact';
import { useContext, useReducer, useState } from 'preact/hooks';
import { useAddress } from './address.js';
import type { ResultLine } from './batch/results.js';
import { recall, remember } from './storage.js';

/** What the parts of the page share. The server's replies are not here, but in Preact Query's cache. */
export function useSharedState() {
  // `reveal` asks for the uploads and the open batch to come into view. No reply from the server scrolls to them.
  const [reveals, reveal] = useReducer<number, void>((count) => count + 1, 0);
  const [key, setKey] = useState(() => recall('kmoves-key') ?? '');
  const [keyPanel, setKeyPanel] = useState<'closed' | 'open' | 'needed'>('closed');
  const [judgedRow, judgeRow] = useState<ResultLine>();
  function changeKey(typed: string) {
    remember('kmoves-key', typed);
    setKey(typed);
  }
  return { ...useAddress(reveal), reveals, reveal, key, changeKey, keyPanel, setKeyPanel, judgedRow, judgeRow };
}

export const Shared = createContext({} as ReturnType<typeof useSharedState>);
export const useShared = () => useContext(Shared);
