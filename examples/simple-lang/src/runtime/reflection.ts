/** What a program can see of a value: its type and its text. */
import { HostObject, NumericArray } from "perigord";
import { SlFunction } from "./functions";
import { Float, SlObject, SlType, type Value } from "./values";

export const TYPES = Object.freeze({
  number: new SlType("Number"),
  float: new SlType("Float"),
  string: new SlType("String"),
  boolean: new SlType("Boolean"),
  null: new SlType("NULL"),
  function: new SlType("Function"),
  object: new SlType("Object"),
  array: new SlType("Array"),
  type: new SlType("Type"),
});

export function typeOf(value: Value): SlType {
  if (typeof value === "number" || typeof value === "bigint") return TYPES.number;
  if (typeof value === "string") return TYPES.string;
  if (typeof value === "boolean") return TYPES.boolean;
  if (value === null) return TYPES.null;
  if (value instanceof Float) return TYPES.float;
  if (value instanceof SlObject) return TYPES.object;
  if (value instanceof SlFunction) return TYPES.function;
  if (value instanceof HostObject) return value.isArray ? TYPES.array : TYPES.object;
  return value instanceof NumericArray ? TYPES.array : TYPES.type;
}

/**
 * The text that `println` prints.
 * @NeverInline
 */
export function show(value: Value): string {
  if (typeof value !== "object") return String(value);
  if (value instanceof Float) return String(value.value).replace(/^-?\d+$/, "$&.0");
  if (value instanceof SlFunction || value instanceof SlType) return value.name;
  return typeOf(value).name;
}

/**
 * A value as an error message names it, such as `String "s"`.
 * @NeverInline
 */
export function describe(value: Value): string {
  if (value === null) return "NULL";
  return `${typeOf(value).name} ${typeof value === "string" ? `"${value}"` : show(value)}`;
}
