import { asInt, type int, normalizeInteger } from "perigord";
import { show } from "./reflection";
import type { Value } from "./values";

/**
 * `o[1]` and `o["1"]` are one property. Its key is the integer, so that an object used as an array
 * never turns an index into text.
 */
export type Key = int | string;

const DIGIT_NINE = 57;

export function stringToKey(text: string): Key {
  // The minus sign and the digits all come before the letters.
  return text.charCodeAt(0) <= DIGIT_NINE ? valueToKey(text) : text;
}

/** The common cases of `valueToKey`, inline. */
export function hostKey(value: Value): Key {
  if (typeof value === "number") return value;
  return typeof value === "string" ? stringToKey(value) : valueToKey(value);
}

/** @NeverInline */
export function valueToKey(value: Value): Key {
  const integer = typeof value === "bigint" ? normalizeInteger(value) : undefined;
  if (typeof integer === "number") return integer;
  const text = show(value);
  const number = Number(text);
  return Number.isSafeInteger(number) && String(number) === text ? asInt(number) : text;
}
