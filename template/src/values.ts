import type { HostFunction, HostObject } from "perigord";
import { ImplicitCast, type int, TypeCheck, TypeSystem } from "perigord";

/** An `int` if it fits in a double, and a bigint only if it does not. */
export type Integer = int | bigint;

/** What an application has handed over. */
export type Host = HostObject<Value> | HostFunction<Value>;

/** `null` is the value of what gives nothing, such as `print`. */
export type Value = Integer | string | null | Host;

/** Tells the generator what it cannot read from the TypeScript types alone. */
@TypeSystem
export class Types {
  /** Calc has no other use for JavaScript's numbers, so no further test is needed. */
  @TypeCheck
  static isInt(value: unknown): value is int {
    return typeof value === "number";
  }

  /** Lets a `bigint` parameter of a specialization accept an `int`. */
  @ImplicitCast
  static intToBig(value: int): bigint {
    return BigInt(value);
  }
}
