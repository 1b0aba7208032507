/**
 * The values of SimpleLanguage. Wherever it can, a value is a plain JavaScript one.
 *
 * An integer is an `int` if it fits and a bigint only if it does not, so each has one form and
 * `===` compares them. Since every JavaScript number is an integer here, a float needs a box.
 */
import { DynamicObject, type int, type NumericArray, ValueType } from "perigord";
import type { SlFunction } from "./functions";

export type Integer = int | bigint;

export type Value =
  Integer | Float | string | boolean | null | SlFunction | SlObject | NumericArray | SlType;

/** A box costs nothing in compiled code until it is stored in an object or passed to a real call. */
@ValueType
export class Float {
  constructor(readonly value: number) {}
}

export class SlObject extends DynamicObject<Value> {}

/** What `typeOf` returns. */
export class SlType {
  constructor(readonly name: string) {}
}
