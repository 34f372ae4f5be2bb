/** What the page shows, as the part of its address after `#`. Reloading, Back and links all restore it. */
export type Address = Readonly<Partial<Record<'problem' | 'text' | 'k' | 'batch', string>>>;

/** Browsers ignore a page that rewrites its address at every key. */
const TYPING_PAUSE_MS = 200;

let current: Address = {};
let timer: ReturnType<typeof setTimeout> | undefined;

export function linkTo(address: Address): string {
  return `${location.origin}${location.pathname}#${new URLSearchParams(address)}`;
}

function save(): void {
  clearTimeout(timer);
  history.replaceState(null, '', linkTo(current));
}

/** Changes the address in place. */
export function amendAddress(change: Address): void {
  current = { ...current, ...change };
  clearTimeout(timer);
  timer = setTimeout(save, TYPING_PAUSE_MS);
}

/** Goes to a new address, from which Back returns to this one. */
export function goTo(change: Address): void {
  save();
  const left = linkTo(current);
  current = { ...current, ...change };
  if (linkTo(current) !== left) history.pushState(null, '', linkTo(current));
}

/** Calls `show` now, and whenever the user moves to another address. */
export function followAddress(show: (address: Address) => void): void {
  function follow(ignored: readonly string[] = []): void {
    clearTimeout(timer);
    current = Object.fromEntries(
      [...new URLSearchParams(location.hash.slice(1))].filter(([name]) => !ignored.includes(name)),
    );
    show(current);
  }
  addEventListener('popstate', () => follow());
  // A reload may come before the last keys have reached the address. The case that the form kept is newer.
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  follow(navigation?.type === 'reload' ? ['text', 'k'] : []);
}
