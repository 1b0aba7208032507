/**
 * The host's view of an array that stays on the device: the pages that the guest has touched since
 * the last launch. So `y[0]` between two kernels moves one page, and the iterations that run before
 * a loop is compiled move only what they use. Sequential reads double each fetch.
 *
 * Each access is slow, so the cache counts its costs in the bytes that could have been moved
 * meanwhile. Once they reach the cost of a round trip, the whole array returns to the host.
 */
import type { NumericArray, NumericStorage } from "perigord/runtime/internal";
import { newStorageLike } from "../kernel/matrix";
import { byteLengthOf } from "../program/tier";

/** In elements. */
const PAGE = 16;
const MOST_PAGES_AT_ONCE = 4096;
/** In pages. A gap this short costs less to fetch than to skip. */
const NEAR = 256;
/** In bytes. A call of the driver and an exit from compiled code each take some microseconds. */
const ACCESS_COST = 128;
const CALL_COST = 64 * 1024;

const NO_FETCH = { end: 0, count: 0 };

/** Elements that the guest has written, and the index of the first. */
export interface Patch {
  readonly start: number;
  readonly elements: NumericStorage;
}

export class PageCache {
  /** As long as the array. The system gives it memory only where it is touched. */
  private copy: NumericStorage | undefined = undefined;
  private readonly present = new Set<number>();
  private readonly written = new Set<number>();
  private last = NO_FETCH;
  private cost = 0;

  constructor(
    private readonly array: NumericArray,
    private readonly fetch: (start: number, target: NumericStorage) => void,
  ) {}

  get isWorthKeeping(): boolean {
    return this.cost + CALL_COST < 2 * byteLengthOf(this.array);
  }

  noteExit(): void {
    this.cost += CALL_COST;
  }

  get(index: number): number {
    return this.load(Math.floor(index / PAGE))[index];
  }

  set(index: number, value: number): void {
    const page = Math.floor(index / PAGE);
    const copy = this.load(page);
    this.written.add(page);
    copy[index] = value;
  }

  /** What the device has yet to be told, with neighbouring pages joined. */
  patches(): Patch[] {
    const { written } = this;
    return [...written]
      .filter((page) => !written.has(page - 1))
      .map((first) => {
        let end = first + 1;
        while (written.has(end)) end++;
        return { start: first * PAGE, elements: this.copy!.slice(first * PAGE, end * PAGE) };
      });
  }

  clear(): void {
    this.written.clear();
    this.present.clear();
    this.last = NO_FETCH;
    this.cost = 0;
  }

  private load(page: number): NumericStorage {
    const { present, array } = this;
    const copy = (this.copy ??= newStorageLike(array.elements, array.length));
    this.cost += ACCESS_COST;
    if (present.has(page)) return copy;
    const { last } = this;
    const isJustAhead = page >= last.end && page < last.end + NEAR;
    let count = 1;
    const continues = (): boolean =>
      present.has(page - count) || (isJustAhead && count < 2 * last.count);
    while (count < MOST_PAGES_AT_ONCE && continues() && !present.has(page + count)) count++;
    this.last = { end: page + count, count };
    const target = copy.subarray(page * PAGE, (page + count) * PAGE);
    this.fetch(page * PAGE, target);
    for (let next = page; next < page + count; next++) present.add(next);
    this.cost += CALL_COST + target.byteLength;
    return copy;
  }
}
