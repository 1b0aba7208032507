import { ImplicitCast, type int, isPlainInt, TypeCheck, TypeSystem } from "perigord";
import { Float } from "./values";

/** Any guest number, as a double. A specialization's parameter of this type accepts all three. */
export type Real = number;

/** Tells the generator what it cannot read from the TypeScript types alone. */
@TypeSystem
export class Types {
  /** Floats are boxed, so no further test is needed. */
  @TypeCheck
  static isInt(value: unknown): value is int {
    return isPlainInt(value);
  }

  @ImplicitCast
  static floatToReal(float: Float): Real {
    return float.value;
  }

  @ImplicitCast
  static bigintToReal(integer: bigint): Real {
    return Number(integer);
  }
}
