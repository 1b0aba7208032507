import { Refusal } from "perigord/ptx-offload/loops";
import type { NumericArray, NumericStorage } from "perigord/runtime/internal";
import { byteLengthOf } from "../program/tier";

/** Beyond twice what one launch needs. */
const SPARE_BYTES = 128 * 2 ** 20;
const MAX_ARRAYS = 256;

/**
 * Lends shared memory to arrays. V8 is slow to collect a `SharedArrayBuffer`, so the buffers are
 * few and are reused: an array that has gone longest without a launch moves back to private memory.
 */
export class SharedPool {
  /** The least recently used first. An array may since have replaced its storage. */
  private readonly loans = new Map<NumericArray, NumericStorage>();
  private bytes = 0;

  holds(array: NumericArray): boolean {
    return this.loans.get(array) === array.elements;
  }

  /** Makes the arrays' storage shared, and returns how many bytes that copied. */
  share(arrays: readonly NumericArray[]): number {
    const newcomers = arrays.filter((array) => !this.holds(array));
    const spare = newcomers.flatMap((array) => this.recall(array) ?? []);
    for (const array of arrays.filter((array) => this.holds(array))) {
      this.loans.delete(array);
      this.loans.set(array, array.elements);
    }
    if (newcomers.length === 0) return 0;
    const sizeOf = (some: readonly NumericArray[]): number =>
      some.reduce((sum, array) => sum + capacityFor(array), 0);
    const room = SPARE_BYTES + 2 * sizeOf(arrays) - sizeOf(newcomers);
    for (const array of this.loans.keys()) {
      if (arrays.includes(array) || (this.bytes <= room && this.loans.size <= MAX_ARRAYS)) break;
      spare.push(this.recall(array)!);
    }
    for (const array of newcomers) {
      const index = spare.findIndex(({ byteLength }) => byteLength === capacityFor(array));
      this.lend(array, index < 0 ? allocate(capacityFor(array)) : spare.splice(index, 1)[0]);
    }
    return newcomers.reduce((sum, array) => sum + byteLengthOf(array), 0);
  }

  private lend(array: NumericArray, buffer: ArrayBufferLike): void {
    const old = array.storage();
    const view = viewLike(old, buffer, 0, old.length);
    view.set(old);
    array.relocate(view);
    this.loans.set(array, view);
    this.bytes += buffer.byteLength;
  }

  private recall(array: NumericArray): ArrayBufferLike | undefined {
    const view = this.loans.get(array);
    if (view === undefined) return undefined;
    if (this.holds(array)) array.relocate(view.slice());
    this.loans.delete(array);
    this.bytes -= view.buffer.byteLength;
    return view.buffer;
  }
}

export function viewLike(
  model: NumericStorage,
  ...view: [ArrayBufferLike, offset: number, length: number]
): NumericStorage {
  return new (model.constructor as new (...args: typeof view) => NumericStorage)(...view);
}

/** Rounded up by at most a quarter, so that buffers fit other arrays too. */
function capacityFor(array: NumericArray): number {
  const bytes = Math.max(byteLengthOf(array), 64);
  const unit = 2 ** (Math.floor(Math.log2(bytes)) - 2);
  return Math.ceil(bytes / unit) * unit;
}

function allocate(byteLength: number): SharedArrayBuffer {
  try {
    return new SharedArrayBuffer(byteLength);
  } catch {
    throw new Refusal("there is no room to share its arrays with threads");
  }
}
