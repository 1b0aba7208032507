/**
 * Quicksort, with the median of three as its pivot. It compares the same pairs in the same order as
 * PUC Lua, because programs come to rely on how that arranges equal elements.
 *
 * It is turned inside out: it names two places, and is told whether they are in order. So the loop
 * that drives it has one comparison, and the compiler inlines a comparator once, not five times.
 *
 *     const sort = new Quicksort(items, length);
 *     while (sort.advance(items[sort.left] < items[sort.right]));
 */
import { Leaf } from "perigord";
import type { Value } from "../../runtime/values";

/** What the pending comparison is for. The first three order the ends and the middle of a range. */
const enum Phase {
  Ends,
  MiddleAndLow,
  MiddleAndHigh,
  ScanUp,
  ScanDown,
}

export class Quicksort {
  left = 0;
  right = 0;
  /** A scan has left its range, as it cannot if the comparisons make an order. */
  isOrderInvalid = false;
  private phase = Phase.Ends;
  private low = 0;
  private high = 0;
  /** Where the scan that is not running has stopped. */
  private waiting = 0;
  /** Both ends of each range that is still to be sorted. */
  private readonly ranges: number[] = [];

  /** Sorts the places from 1 to `length`, at least two. An invalid order reaches one past each end. */
  constructor(
    readonly items: Value[],
    length: number,
  ) {
    this.begin(1, length);
  }

  /** Takes whether the item at `left` goes before that at `right`. Tells whether there is more to ask. */
  @Leaf
  advance(isBefore: boolean): boolean {
    if (this.phase === Phase.ScanUp) {
      if (isBefore) return this.left++ <= this.high || this.giveUp();
      return this.ask(Phase.ScanDown, this.right, this.waiting - 1, this.left);
    }
    if (this.phase !== Phase.ScanDown) return this.choosePivot(isBefore);
    if (isBefore) return this.right-- >= this.low || this.giveUp();
    if (this.right < this.waiting) return this.split(this.waiting);
    this.swap(this.waiting, this.right);
    return this.ask(Phase.ScanUp, this.waiting + 1, this.left, this.right);
  }

  private choosePivot(isBefore: boolean): boolean {
    const { phase, low, high } = this;
    const middle = (low + high) >> 1;
    if (isBefore) this.swap(this.left, this.right);
    if (phase === Phase.Ends && high - low > 1) return this.ask(Phase.MiddleAndLow, middle, low, 0);
    if (phase === Phase.MiddleAndLow && !isBefore)
      return this.ask(Phase.MiddleAndHigh, high, middle, 0);
    if (high - low <= 2) return this.beginNext();
    this.swap(middle, high - 1);
    return this.ask(Phase.ScanUp, low + 1, high - 1, high - 1);
  }

  /** Puts the pivot in its place. The shorter side goes first, which keeps `ranges` short. */
  private split(place: number): boolean {
    const { low, high } = this;
    this.swap(high - 1, place);
    const isLeftShorter = place - low < high - place;
    if (isLeftShorter) this.postpone(place + 1, high);
    this.postpone(low, place - 1);
    if (!isLeftShorter) this.postpone(place + 1, high);
    return this.beginNext();
  }

  private postpone(low: number, high: number): void {
    if (low < high) this.ranges.push(high, low);
  }

  private beginNext(): boolean {
    return this.ranges.length > 0 && this.begin(this.ranges.pop()!, this.ranges.pop()!);
  }

  private begin(low: number, high: number): true {
    this.low = low;
    this.high = high;
    return this.ask(Phase.Ends, high, low, 0);
  }

  private ask(phase: Phase, left: number, right: number, waiting: number): true {
    this.phase = phase;
    this.left = left;
    this.right = right;
    this.waiting = waiting;
    return true;
  }

  private giveUp(): false {
    this.isOrderInvalid = true;
    return false;
  }

  private swap(i: number, j: number): void {
    const { items } = this;
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
}
