/** What the platform can tell of its own heap. The entry point for Node.js installs one. */
export interface HostHeap {
  /** The bytes in use, garbage included. */
  used(): number;
  /**
   * How many more bytes than these may be allocated before the next question. It is negative if the
   * heap is about to run out, even after a collection.
   */
  roomAfter(bytes: number): number;
}

export const platform = { heap: undefined as HostHeap | undefined };

export function installHostHeap(heap: HostHeap): void {
  platform.heap = heap;
}
