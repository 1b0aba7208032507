/**
 * `receiver[key]`, for arrays and objects. Each class of array has its own specialization, so that
 * compiled code, and a GPU kernel, knows the type of the elements.
 */
import {
  asInt,
  cached,
  Child,
  Float32NumericArray,
  Float64NumericArray,
  type Frame,
  type HostObject,
  type int,
  type Integer,
  Int32NumericArray,
  InteropLibrary,
  LibraryNode,
  NumericArray,
  ReadPropertyNode,
  Specialization,
  transferToInterpreter,
  WritePropertyNode,
} from "perigord";
import { createStoreNode } from "../../generated/factories.gen";
import { doesNotFit, indexOutOfRange } from "../../runtime/errors";
import { hostKey, stringToKey, valueToKey } from "../../runtime/keys";
import type { Real } from "../../runtime/types";
import { Float, type SlObject, type Value } from "../../runtime/values";
import { Binary, Expression, SlNode } from "../expression";
import { readProperty, required } from "./members";

export function checkIndex(node: SlNode, array: NumericArray, index: Integer): void {
  if (array.has(Number(index))) return;
  transferToInterpreter();
  throw indexOutOfRange(node, array, index);
}

export abstract class ReadElementNode extends Binary {
  override readonly operator = "[]";

  @Specialization
  float64(array: Float64NumericArray, index: int): Float {
    checkIndex(this, array, index);
    return new Float(array.get(index));
  }

  @Specialization
  float32(array: Float32NumericArray, index: int): Float {
    checkIndex(this, array, index);
    return new Float(array.get(index));
  }

  @Specialization
  int32(array: Int32NumericArray, index: int): int {
    checkIndex(this, array, index);
    return asInt(array.get(index));
  }

  /** Chosen for an index that arithmetic has left as a bigint. */
  @Specialization
  bigIndex(array: NumericArray, index: bigint): int | Float {
    checkIndex(this, array, index);
    const element = array.get(Number(index));
    return array instanceof Int32NumericArray ? asInt(element) : new Float(element);
  }

  /** Chosen for an object that is used as an array. */
  @Specialization
  intKey(object: SlObject, key: int, property = cached(new ReadPropertyNode<Value>())): Value {
    return readProperty(property, object, key);
  }

  /** Chosen for an object that is used as a map. */
  @Specialization
  stringKey(
    object: SlObject,
    key: string,
    property = cached(new ReadPropertyNode<Value>()),
  ): Value {
    return readProperty(property, object, stringToKey(key));
  }

  /** Chosen for any other key, which stands for its text. */
  @Specialization
  otherKey(object: SlObject, key: Value, property = cached(new ReadPropertyNode<Value>())): Value {
    return readProperty(property, object, valueToKey(key));
  }

  /** Chosen for an embedder's data. */
  @Specialization
  host(
    object: HostObject<Value>,
    key: Value,
    interop = cached(new LibraryNode(InteropLibrary<Value>)),
  ): Value {
    const name = hostKey(key);
    return required(this, interop.of(object).read(object, name), name);
  }
}

/** `receiver[key] = value`. It gives the value as it was before the store converted it. */
export class WriteElementNode extends Expression {
  constructor(
    @Child private receiver: Expression,
    @Child private key: Expression,
    @Child private value: Expression,
    @Child private store: StoreNode,
  ) {
    super();
  }

  execute(frame: Frame<Value>): Value {
    const receiver = this.receiver.execute(frame);
    const key = this.key.execute(frame);
    const value = this.value.execute(frame);
    this.store.execute(receiver, key, value);
    return value;
  }
}

export abstract class StoreNode extends SlNode {
  override readonly operator = "[]";

  abstract execute(receiver: Value, key: Value, value: Value): void;

  @Specialization
  float64(array: Float64NumericArray, index: int, value: Real): void {
    checkIndex(this, array, index);
    array.set(index, value);
  }

  @Specialization
  float32(array: Float32NumericArray, index: int, value: Real): void {
    checkIndex(this, array, index);
    array.set(index, value);
  }

  @Specialization({ guards: ["fitsInt32"] })
  int32(array: Int32NumericArray, index: int, value: int): void {
    checkIndex(this, array, index);
    array.set(index, value);
  }

  @Specialization({ guards: ["fitsInt32"] })
  bigInt32(array: Int32NumericArray, index: int, value: bigint): void {
    checkIndex(this, array, index);
    array.set(index, Number(value));
  }

  /** Chosen for a float, or an integer of more than 32 bits. */
  @Specialization({ guards: ["!fitsInt32"] })
  misfit(_array: Int32NumericArray, _index: int, value: int | bigint | Float): never {
    transferToInterpreter();
    throw doesNotFit(this, value);
  }

  /** Chosen for an index that arithmetic has left as a bigint. Another node does the rest. */
  @Specialization
  bigIndex(
    array: NumericArray,
    index: bigint,
    value: Value,
    store = cached(createStoreNode()),
  ): void {
    // For a small one, a wrong value is reported before a wrong index, as it is for an `int`.
    if (!Number.isSafeInteger(Number(index))) checkIndex(this, array, index);
    store.execute(array, asInt(Number(index)), value);
  }

  /** Chosen for an object that is used as an array. */
  @Specialization
  intKey(
    object: SlObject,
    key: int,
    value: Value,
    property = cached(new WritePropertyNode<Value>()),
  ): void {
    property.write(object, key, value);
  }

  /** Chosen for an object that is used as a map. */
  @Specialization
  stringKey(
    object: SlObject,
    key: string,
    value: Value,
    property = cached(new WritePropertyNode<Value>()),
  ): void {
    property.write(object, stringToKey(key), value);
  }

  /** Chosen for any other key, which stands for its text. */
  @Specialization
  otherKey(
    object: SlObject,
    key: Value,
    value: Value,
    property = cached(new WritePropertyNode<Value>()),
  ): void {
    property.write(object, valueToKey(key), value);
  }

  /** Chosen for an embedder's data. */
  @Specialization
  host(
    object: HostObject<Value>,
    key: Value,
    value: Value,
    interop = cached(new LibraryNode(InteropLibrary<Value>)),
  ): void {
    interop.of(object).write(object, hostKey(key), value);
  }

  fitsInt32(_array: Value, _index: Value, value: Value): boolean {
    if (typeof value === "bigint") return BigInt.asIntN(32, value) === value;
    return typeof value === "number" && (value | 0) === value;
  }
}
