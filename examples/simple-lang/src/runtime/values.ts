/**
 * The values of SimpleLanguage. Wherever it can, a value is a plain JavaScript one.
 *
 * An integer is an `int` or a bigint. Arithmetic that has met big ones may leave a small one as a
 * bigint. Since every JavaScript number is an integer here, a float needs a box.
 */
import {
  DynamicObject,
  type HostObject,
  type Integer,
  type NumericArray,
  ValueType,
} from "perigord";
import type { SlFunction } from "./functions";

export type Value =
  | Integer
  | Float
  | string
  | boolean
  | null
  | SlFunction
  | SlObject
  | NumericArray
  | SlType
  | HostObject<Value>;

/** A box costs nothing in compiled code until it is stored in an object or passed to a residual call. */
@ValueType
export class Float {
  constructor(readonly value: number) {}
}

export class SlObject extends DynamicObject<Value> {}

/** What `typeOf` returns. */
export class SlType {
  constructor(readonly name: string) {}
}
