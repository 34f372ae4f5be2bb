import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../problems/problem.js';
import { PROBLEMS } from '../../problems/registry.js';
import { type Typed, typedOf } from './case/fields.js';
import { wholeCaseIn } from './case/paste.js';
import { recall, remember } from './storage.js';

/** The part of the page's address after `#`. Reloading, Back and links all restore it. */
export type Address = Typed & { readonly batch?: string };

/** Browsers ignore a page that rewrites its address at every key. */
const TYPING_PAUSE_MS = 200;
const FIRST_PROBLEM = PROBLEMS.find(({ picture }) => picture === 'matchsticks') ?? PROBLEMS[0];
const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];

export function linkTo(address: Partial<Address>): string {
  const given = Object.entries({ ...address, problem: address.problem?.name }).filter(([, value]) => value != null);
  return `${location.origin}${location.pathname}#${new URLSearchParams(given as string[][])}`;
}

/** What a problem's tab last held, or else `otherwise`. */
export function keptCase(problem: Problem, otherwise = typedOf({ problem, ...problem.samples[0] })): Typed {
  const { text, k, isPaste, rule } = JSON.parse(recall(`kmoves-case-${problem.name}`) ?? 'null') ?? otherwise;
  return { problem, text, k, isPaste, rule };
}

/** An address without a case keeps the present case. */
function readAddress(shown: Problem, isReload = false): Address {
  const named: Partial<Record<string, string>> = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { text, k = '', rule, batch } = named;
  const problem = PROBLEMS.find(({ name }) => name === named.problem) ?? shown;
  if (text === undefined) return { ...keptCase(problem), batch };
  const isPaste = named.isPaste ? true : undefined;
  const linked: Typed = { problem, text, k, isPaste, rule, ...(k === '' && wholeCaseIn(text, problem)) };
  // A reload may come before the last keys have reached the address, so the kept case is newer.
  return { ...(isReload ? keptCase(problem, linked) : linked), batch };
}

/** `onBatchLink` is called when a link leads to a batch. After Back or a reload, the browser restores the scrolling. */
export function useAddress(onBatchLink: () => void) {
  const [address, setAddress] = useState(() => readAddress(FIRST_PROBLEM, arrival?.type === 'reload'));
  // An upload opens its batch long after the drawing in which it began.
  const latest = useRef(address);
  const save = () => history.replaceState('seen', '', linkTo(latest.current));

  /** Changes the address in place. */
  function amend(change: Partial<Address>) {
    latest.current = { ...latest.current, ...change };
    const { problem, text, k, isPaste, rule } = latest.current;
    remember(`kmoves-case-${problem.name}`, JSON.stringify({ text, k, isPaste, rule }));
    setAddress(latest.current);
  }

  /** Goes to a new address, from which Back returns to this one. */
  function goTo(change: Partial<Address>) {
    save();
    amend(change);
    if (linkTo(latest.current) !== location.href) history.pushState('seen', '', linkTo(latest.current));
  }

  /** Shows another case. The judge keeps its rule, unless the case has one. */
  const openCase = (given: Typed) =>
    goTo({ ...given, isPaste: given.isPaste, rule: given.rule ?? keptCase(given.problem).rule });

  useLayoutEffect(() => {
    const timer = setTimeout(save, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [address]);

  useLayoutEffect(() => {
    function arriveAt(next: Address) {
      if (next.batch && history.state !== 'seen') onBatchLink();
      amend(next);
      save();
    }
    const follow = () => arriveAt(readAddress(latest.current.problem));
    arriveAt(latest.current);
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  return { address, amend, goTo, openCase };
}
