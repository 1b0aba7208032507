/** The values of Lua. Nil is `undefined`, and a string has one character per byte. */
import { Coroutine } from "./coroutine";
import { LuaFunction } from "./functions";
import { formatNumber, parseNumber } from "./numbers";
import { LuaTable } from "./table";

export type Value =
  undefined | boolean | number | string | LuaTable | LuaFunction | Userdata | Coroutine;

/** What a call gives: one value, or an array of any other number. Nobody changes such an array. */
export type Result = Value | readonly Value[];

/** The called function, and then its arguments. So Lua's argument #1 is at index 1. */
export type Arguments = readonly Value[];

export const NO_VALUES: readonly Value[] = Object.freeze([]);

export class Userdata {
  metatable: LuaTable | undefined = undefined;
}

export function isList(result: Result): result is readonly Value[] {
  return Array.isArray(result);
}

export function first(result: Result): Value {
  return isList(result) ? result[0] : result;
}

export function isTruthy(value: Value): boolean {
  return value !== undefined && value !== false;
}

export function typeName(value: Value): string {
  if (typeof value === "number") return "number";
  if (typeof value === "string") return "string";
  if (value === undefined) return "nil";
  if (typeof value === "boolean") return "boolean";
  if (value instanceof LuaTable) return "table";
  if (value instanceof LuaFunction) return "function";
  return value instanceof Coroutine ? "thread" : "userdata";
}

export function toNumber(value: Value): number | undefined {
  if (typeof value === "number") return value;
  return typeof value === "string" ? parseNumber(value) : undefined;
}

export function numberToText(number: number): string {
  // Zero is left out because it may be -0.
  return (number | 0) === number && number !== 0 ? `${number}` : formatNumber(number);
}
