import { NeverInline, transferToInterpreter } from "../speculation/directives";

export type NumericStorage = Float64Array | Float32Array | Int32Array;

/** Tells the compiler that this compares a natural number with the length of a typed array. */
export function asBoundsCheck(isInBounds: boolean): boolean {
  return isInBounds;
}

/**
 * A guest array of unboxed numbers: the kind of array that loops can take to the GPU.
 *
 * While its data is on a device, `elements` is empty. So the bounds check in `has` is also the check
 * for residency, and costs loops on the CPU nothing more.
 */
export abstract class NumericArray<S extends NumericStorage = NumericStorage> {
  /** Set while the data is on a device. It puts the storage back, and unsets itself. */
  bringHome: (() => void) | undefined = undefined;
  private size: number;

  /** The storage is replaced when the array grows or is offloaded, so do not hold on to it. */
  protected constructor(public elements: S) {
    this.size = elements.length;
  }

  get length(): number {
    return this.size;
  }

  /**
   * Whether a whole number is an index of this array; what a bad one means is up to the language.
   * Ask before each `get` and `set`: comparing with `length` does not fetch data from a device.
   */
  has(index: number): boolean {
    if (index < 0) return false;
    if (asBoundsCheck(index < this.elements.length)) return true;
    if (this.bringHome === undefined) return false;
    transferToInterpreter();
    return index < this.storage().length;
  }

  get(index: number): number {
    return asStorage(this.elements)[index];
  }

  /** Converts as the typed array does: it rounds to float32, or wraps to int32. */
  set(index: number, value: number): void {
    asStorage(this.elements)[index] = value;
  }

  /** All the elements, for work in bulk. They are good until guest code next runs. */
  @NeverInline
  storage(): S {
    this.bringHome?.();
    return this.elements;
  }

  /** Changes the length, keeping what fits. New elements are zero. */
  resize(length: number): void {
    const old = this.storage();
    const elements = new (old.constructor as new (length: number) => S)(length);
    elements.set(old.subarray(0, length));
    this.size = elements.length;
    this.elements = elements;
  }
}

export class Float64NumericArray extends NumericArray<Float64Array> {
  constructor(length: number) {
    super(new Float64Array(length));
  }
}

export class Float32NumericArray extends NumericArray<Float32Array> {
  constructor(length: number) {
    super(new Float32Array(length));
  }
}

export class Int32NumericArray extends NumericArray<Int32Array> {
  constructor(length: number) {
    super(new Int32Array(length));
  }
}

/** Tells the compiler that this is the storage of a numeric array, whose loops may be offloaded. */
export function asStorage<S extends NumericStorage>(elements: S): S {
  return elements;
}
