export type NumericStorage = Float64Array | Float32Array | Int32Array;

/**
 * A guest array of unboxed numbers: the kind of array that loops can take to the GPU. Callers check
 * indices with `has`, since what a bad one means is up to the language.
 */
export abstract class NumericArray<S extends NumericStorage = NumericStorage> {
  /** The storage is replaced when the array grows, so do not hold on to it. */
  protected constructor(public elements: S) {}

  get length(): number {
    return this.elements.length;
  }

  /** Whether a whole number is an index of this array. */
  has(index: number): boolean {
    return index >= 0 && index < this.elements.length;
  }

  get(index: number): number {
    return this.elements[index];
  }

  /** Converts as the typed array does: it rounds to float32, or wraps to int32. */
  set(index: number, value: number): void {
    this.elements[index] = value;
  }

  /** Changes the length, keeping what fits. New elements are zero. */
  resize(length: number): void {
    const old = this.elements;
    this.elements = new (old.constructor as new (length: number) => S)(length);
    this.elements.set(old.subarray(0, length));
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
