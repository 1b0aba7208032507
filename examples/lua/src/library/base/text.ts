import { Child, NeverInline, Suspendable } from "perigord";
import { createGetNode } from "../../generated/factories.gen";
import { BuiltinNode } from "../../nodes/builtin";
import type { GetNode } from "../../nodes/dispatch/get";
import { MetamethodNode } from "../../nodes/dispatch/metamethod";
import {
  type Arguments,
  first,
  NO_VALUES,
  numberToText,
  type Result,
  toNumber,
  typeName,
  type Value,
} from "../../runtime/values";

export function type(node: BuiltinNode, args: Arguments): string {
  return typeName(node.any(args, 1));
}

export class ToStringNode extends BuiltinNode {
  @Child private event = new MetamethodNode("__tostring");

  execute(args: Arguments): Value {
    const value = this.any(args, 1);
    if (typeof value === "number" && this.lua.typesKeepMetatables.isValid())
      return numberToText(value);
    const handler = this.event.of(value);
    if (handler !== undefined) return first(this.call(handler, value));
    return typeof value === "string" ? value : this.describe(value);
  }

  @NeverInline
  private describe(value: Exclude<Value, string>): string {
    if (typeof value === "number") return numberToText(value);
    return typeof value === "object"
      ? `${typeName(value)}: ${this.lua.addressOf(value)}`
      : `${value ?? "nil"}`;
  }
}

/** Like PUC Lua's, it uses whatever the global `tostring` is at the time. */
export class PrintNode extends BuiltinNode {
  @Child private get: GetNode = createGetNode(0);

  @Suspendable
  execute(args: Arguments): Result {
    const { io } = this.getContext();
    const tostring = this.get.execute(this.lua.environment, "tostring");
    let pending = "";
    for (let n = 1; n < args.length; n++) {
      // A conversion may print, or fail.
      if (pending !== "") io.write(pending);
      const text = first(this.call(tostring, args[n]));
      if (typeof text !== "string" && typeof text !== "number")
        this.fail("'tostring' must return a string to 'print'");
      pending =
        (n > 1 ? "\t" : "") + (typeof text === "number" ? numberToText(text) : beforeZero(text));
    }
    io.write(`${pending}\n`);
    return NO_VALUES;
  }
}

/** PUC Lua prints with C's `fputs`, which stops at a zero byte. */
function beforeZero(text: string): string {
  const end = text.indexOf("\0");
  return end < 0 ? text : text.slice(0, end);
}

export function tonumber(node: BuiltinNode, args: Arguments): Value {
  const base = node.optionalInteger(args, 2, 10);
  if (base === 10) return toNumber(node.any(args, 1));
  const text = node.string(args, 1);
  return base < 2 || base > 36 ? node.badArgument(2, "base out of range") : parseInBase(text, base);
}

const UNSIGNED_RANGE = 2 ** 64;

/**
 * As C's `strtoul`, which wraps a negative number around.
 * @NeverInline
 */
export function parseInBase(text: string, base: number): number | undefined {
  const match = /^[ \t-\r]*([-+]?)([\da-z]+)[ \t-\r]*$/i.exec(text);
  if (match === null) return undefined;
  const digits = base === 16 ? match[2].replace(/^0x(?=.)/i, "") : match[2];
  for (const digit of digits) if (parseInt(digit, 36) >= base) return undefined;
  const magnitude = Math.min(parseInt(digits, base), UNSIGNED_RANGE);
  return match[1] === "-" && magnitude > 0 && magnitude < UNSIGNED_RANGE
    ? UNSIGNED_RANGE - magnitude
    : magnitude;
}
