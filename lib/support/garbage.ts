import { setFlagsFromString } from 'node:v8';

/** V8 lets the heap grow to four times what is in use before it collects. This trades a little time for that memory. */
export function collectGarbageSooner(): void {
  setFlagsFromString('--heap-growing-percent=30');
}
