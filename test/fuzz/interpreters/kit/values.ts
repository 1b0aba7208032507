/** The values and exceptions that all random interpreters share. */
import {
  asInt,
  ControlFlowException,
  DynamicObject,
  GuestException,
  type int,
  isInt,
  ValueType,
} from "perigord";

export type Value = number | string | boolean | bigint | undefined | Box | Pair | typeof STOP;

/** A completion token, which nodes hand up the tree as they would a `break`. */
export const STOP: unique symbol = Symbol("STOP");

@ValueType
export class Box {
  constructor(readonly value: number) {}
}

/** A mutable object with an identity. */
export class Pair {
  constructor(
    public count: number,
    public item: Value,
  ) {}

  get next(): number {
    return this.count++;
  }
}

export class Table extends DynamicObject<Value> {}

export class Unwind extends ControlFlowException {
  constructor(readonly value: Value) {
    super();
  }
}

export const BREAK = new ControlFlowException();

export class Failure extends GuestException {}

/** @Leaf */
export function show(value: Value, depth: number = 2): string {
  if (value instanceof Box) return `Box(${show(value.value)})`;
  if (value instanceof Pair) {
    return depth === 0 ? "Pair" : `Pair(${show(value.count)}, ${show(value.item, depth - 1)})`;
  }
  return Object.is(value, -0) ? "-0" : `${typeof value} ${String(value)}`;
}

export function toInt(value: number): int {
  return isInt(value) ? value : asInt(value | 0);
}

export function toNumber(value: Value): number {
  if (typeof value === "number") return value;
  if (typeof value === "string") return value.length;
  if (value instanceof Box) return value.value;
  return value instanceof Pair ? value.count : 1;
}
