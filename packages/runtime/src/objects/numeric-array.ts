import { countStorage } from "../allocation/counter";
import {
  inInterpreter,
  Inline,
  NeverInline,
  transferToInterpreter,
} from "../speculation/directives";

export type NumericStorage = Float64Array | Float32Array | Int32Array;

/** Tells the compiler that this compares a natural number with the length of a typed array. */
export function asBoundsCheck(isInBounds: boolean): boolean {
  return isInBounds;
}

/** Reaches elements that are on a device. Any of these methods may bring them all home. */
export interface RemoteElements {
  get(index: number): number;
  set(index: number, value: number): void;
  /** Compiled code has had to exit for an access, which costs far more than the access. */
  noteExit(): void;
  bringHome(): void;
}

/**
 * A guest array of unboxed numbers: the kind of array that loops can take to the GPU.
 *
 * While its data is on a device, `elements` is empty. So the bounds check in `has` is also the check
 * for residency, and costs loops on the CPU nothing more.
 */
export abstract class NumericArray<S extends NumericStorage = NumericStorage> {
  /** Set while the data is on a device. */
  remote: RemoteElements | undefined = undefined;
  private size: number;

  /** The storage is replaced when the array grows or is offloaded, so do not hold on to it. */
  protected constructor(public elements: S) {
    this.size = elements.length;
    countStorage(elements.byteLength, true);
  }

  get length(): number {
    return this.size;
  }

  /**
   * Whether a whole number is an index of this array; what a bad one means is up to the language.
   * Ask before each `get` and `set`, so that compiled code makes one test for both.
   */
  @Inline
  has(index: number): boolean {
    if (index < 0) return false;
    if (asBoundsCheck(index < this.elements.length)) return true;
    if (this.remote === undefined) return false;
    const wasCompiled = !inInterpreter();
    transferToInterpreter();
    // Baseline code goes on where it is, which costs little.
    if (wasCompiled && inInterpreter()) this.remote.noteExit();
    return index < this.size;
  }

  @Inline
  get(index: number): number {
    if (index < this.elements.length) return asStorage(this.elements)[index];
    transferToInterpreter();
    return index < this.size ? this.remote!.get(index) : NaN;
  }

  /** Converts as the typed array does: it rounds to float32, or wraps to int32. */
  @Inline
  set(index: number, value: number): void {
    if (index < this.elements.length) {
      asStorage(this.elements)[index] = value;
    } else {
      transferToInterpreter();
      if (index < this.size) this.remote!.set(index, value);
    }
  }

  /** All the elements, for work in bulk. They are good until guest code next runs. */
  @NeverInline
  storage(): S {
    this.remote?.bringHome();
    return this.elements;
  }

  /** For the engine. With `remote`, the storage must be empty. */
  relocate(elements: S, remote?: RemoteElements): void {
    this.elements = elements;
    this.remote = remote;
  }

  /** Changes the length, keeping what fits. New elements are zero. */
  resize(length: number): void {
    const old = this.storage();
    const elements = new (old.constructor as new (length: number) => S)(length);
    countStorage(elements.byteLength, true);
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

/** Whether this is one of the classes above, whose constructors only allocate zeros. */
export function isNumericArrayClass(type: unknown): boolean {
  return type === Float64NumericArray || type === Float32NumericArray || type === Int32NumericArray;
}

/** Tells the compiler that this is the storage of a numeric array, whose loops may be offloaded. */
export function asStorage<S extends NumericStorage>(elements: S): S {
  return elements;
}
