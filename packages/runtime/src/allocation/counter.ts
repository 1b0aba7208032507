/**
 * Counts what guests allocate. JavaScript has no hook for that, so the framework's objects count
 * themselves, and every few thousand of them the context that is running hears of it.
 */

/** Any of these may throw a `LimitError`. */
export interface AllocationWatcher {
  /** Gives the number of objects after which it is to hear again. */
  noteObjects(): number;
  noteString(length: number, isJoined: boolean): void;
  /** For storage that has been made outside V8's heap, or is about to be made inside it. */
  noteStorage(bytes: number, isOutside: boolean): void;
}

/** One thread runs one guest at a time, so this is the state of the thread. */
export const allocations = {
  objectsLeft: 0,
  watcher: undefined as AllocationWatcher | undefined,
  /** Asks compiled code that has no safepoints to exit where it can. */
  wantsSafepoint: false,
};

/**
 * Call this whenever a guest value grows by an element, as a list does by `push`.
 * @Leaf
 */
export function countEntry(): void {
  if (--allocations.objectsLeft < 0) reportObjects();
}

/** @Leaf */
export function countEntries(count: number): void {
  if ((allocations.objectsLeft -= count) < 0) reportObjects();
}

function reportObjects(): void {
  allocations.objectsLeft = allocations.watcher?.noteObjects() ?? 1000;
}

/** @Leaf */
export function countString(length: number, isJoined: boolean): void {
  allocations.watcher?.noteString(length, isJoined);
}

/** @Leaf */
export function countStorage(bytes: number, isOutside: boolean): void {
  allocations.watcher?.noteStorage(bytes, isOutside);
}

/** The base of objects that stand for the host's data, which is no part of a guest's memory. */
export class Foreign {}

/** Asks for a safepoint. V8 takes the test of a field out of a loop that allocates nothing. */
export class Flag {
  isSet = false;
}
