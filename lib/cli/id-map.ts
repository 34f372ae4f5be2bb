import { getHeapStatistics } from 'node:v8';
import { invalid } from '../support/errors.js';
import { detached } from '../support/strings.js';
import { grouped } from '../support/wording.js';

/** The part of the heap's limit that V8 keeps for new objects, at most. */
const YOUNG_BYTES = 200e6;
/** A map's entry, with room for the map to double, and a small object as its value. */
const ENTRY_BYTES = 200;

/**
 * What a command keeps for each id of a file. V8 aborts when its heap is full, so this refuses a file before that.
 * It counts its own bytes, as the heap's figures include garbage, and would refuse one file on some runs only.
 */
export class IdMap<Value> extends Map<string, Value> {
  private readonly heapBytes = getHeapStatistics().heap_size_limit;
  private freeBytes = 0.9 * Math.max(this.heapBytes - YOUNG_BYTES, this.heapBytes / 5);

  /** `characters` is the length of the text that the value holds. */
  add(id: string, value: Value, characters = 0): Value {
    this.freeBytes -= ENTRY_BYTES + 2 * (id.length + characters);
    if (this.freeBytes < 0) {
      throw invalid(
        `there are too many rows for the ${grouped(Math.round(this.heapBytes / 2 ** 20))} MB that Node may use; split the file, or raise --max-old-space-size in NODE_OPTIONS`,
      );
    }
    this.set(detached(id), value);
    return value;
  }
}
