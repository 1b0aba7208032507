import { GuestException, type Node, ResourceExhaustedException } from "perigord";
import type { Name } from "../nodes/lua-node";
import { levelsAt, levelsOf, positionOf, traceback } from "./stack";
import { numberToText, typeName, type Value } from "./values";

/** What `error` throws. It can carry any value. */
export class LuaError extends GuestException {
  constructor(
    readonly value: Value,
    node: Node,
  ) {
    super(describeError(value), node);
  }
}

function describeError(value: Value): string {
  if (typeof value === "string") return value;
  return typeof value === "number" ? numberToText(value) : "(error object is not a string)";
}

/**
 * What `pcall` gives for an error.
 * @NeverInline
 */
export function valueOfError(error: GuestException): Value {
  if (error instanceof LuaError) return error.value;
  if (!(error instanceof ResourceExhaustedException)) return error.message;
  if (!error.message.endsWith("Stack overflow")) return "not enough memory";
  return `${positionOf(levelsOf(error.guestStack).find(({ kind }) => kind === "lua"))}stack overflow`;
}

/**
 * An error of an operation, with the position of the function that is running it.
 * @NeverInline
 */
export function runtimeError(node: Node, message: string): LuaError {
  return new LuaError(positionOf(levelsAt(node, 1)[0]) + message, node);
}

/**
 * As in "attempt to index local 'x' (a nil value)".
 * @NeverInline
 */
export function operandError(
  node: Node,
  action: string,
  value: Value,
  name: Name | undefined,
): LuaError {
  const type = `a ${typeName(value)} value`;
  const subject = name === undefined ? type : `${name.kind} '${name.text}' (${type})`;
  return runtimeError(node, `attempt to ${action} ${subject}`);
}

/** @NeverInline */
export function orderError(node: Node, left: Value, right: Value): LuaError {
  const [a, b] = [typeName(left), typeName(right)];
  return runtimeError(node, `attempt to compare ${a === b ? `two ${a} values` : `${a} with ${b}`}`);
}

/** The message of an error that nothing has caught, and its traceback. */
export function describeUncaught(error: GuestException): string {
  const message = describeError(valueOfError(error));
  return error.guestStack.length === 0
    ? message
    : `${message}\n${traceback(levelsOf(error.guestStack))}`;
}
