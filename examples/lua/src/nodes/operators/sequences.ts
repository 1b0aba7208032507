/** `..` and `#`. */
import { cached, NeverInline, Specialization } from "perigord";
import { type LuaError, operandError } from "../../runtime/errors";
import { LuaTable } from "../../runtime/table";
import { numberToText, type Value } from "../../runtime/values";
import { BinaryEventNode } from "../dispatch/metamethod";
import { Binary, Unary } from "../expression";

export function isText(value: Value): boolean {
  return typeof value === "string" || typeof value === "number";
}

/** V8 joins long strings lazily, so building one piece by piece takes linear time. */
export abstract class ConcatenateNode extends Binary {
  @Specialization
  strings(left: string, right: string): string {
    const text = left + right;
    this.getContext().safepoints.noteString(text, true);
    return text;
  }

  @Specialization
  stringAndNumber(left: string, right: number): string {
    return this.strings(left, numberToText(right));
  }

  @Specialization
  numberAndString(left: number, right: string): string {
    return this.strings(numberToText(left), right);
  }

  @Specialization
  numbers(left: number, right: number): string {
    return this.strings(numberToText(left), numberToText(right));
  }

  @Specialization({ guards: [(left, right) => !isText(left) || !isText(right)] })
  other(left: Value, right: Value, event = cached(new BinaryEventNode("__concat"))): Value {
    return event.apply(left, right, this);
  }

  @NeverInline
  withoutHandler(left: Value, right: Value): LuaError {
    const [value, operand] = isText(left) ? [right, this.right] : [left, this.left];
    return operandError(this, "concatenate", value, operand.nameValue());
  }
}

export abstract class LengthNode extends Unary {
  @Specialization
  string(text: string): number {
    return text.length;
  }

  /** In Lua 5.1 a table's `__len` is never used. */
  @Specialization({ guards: ["!isUnboxed"] })
  table(table: LuaTable): number {
    return table.length();
  }

  @Specialization({ guards: ["isUnboxed"] })
  numbers(table: LuaTable): number {
    return table.lengthOfNumbers();
  }

  @Specialization({
    guards: [(operand) => typeof operand !== "string" && !(operand instanceof LuaTable)],
  })
  other(operand: Value, event = cached(new BinaryEventNode("__len"))): Value {
    return event.apply(operand, undefined, this);
  }

  isUnboxed(table: LuaTable): boolean {
    return table.numbers !== undefined;
  }

  @NeverInline
  withoutHandler(operand: Value): LuaError {
    return operandError(this, "get length of", operand, this.operand.nameValue());
  }
}
