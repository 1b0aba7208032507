/** `..` and `#`. */
import { cached, Specialization } from "perigord";
import { operandError } from "../../runtime/errors";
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
    return left + right;
  }

  @Specialization
  stringAndNumber(left: string, right: number): string {
    return left + numberToText(right);
  }

  @Specialization
  numberAndString(left: number, right: string): string {
    return numberToText(left) + right;
  }

  @Specialization
  numbers(left: number, right: number): string {
    return numberToText(left) + numberToText(right);
  }

  @Specialization({ guards: [(left, right) => !isText(left) || !isText(right)] })
  other(left: Value, right: Value, event = cached(new BinaryEventNode("__concat"))): Value {
    const handler = event.either(left, right);
    if (handler !== undefined) return event.call(handler, left, right);
    const culprit = isText(left) ? this.right : this.left;
    throw operandError(this, "concatenate", isText(left) ? right : left, culprit.nameValue());
  }
}

export abstract class LengthNode extends Unary {
  @Specialization
  string(text: string): number {
    return text.length;
  }

  /** In Lua 5.1 a table's `__len` is never used. */
  @Specialization
  table(table: LuaTable): number {
    return table.length();
  }

  @Specialization({
    guards: [(operand) => typeof operand !== "string" && !(operand instanceof LuaTable)],
  })
  other(operand: Value, event = cached(new BinaryEventNode("__len"))): Value {
    const handler = event.either(operand, undefined);
    if (handler !== undefined) return event.call(handler, operand, undefined);
    throw operandError(this, "get length of", operand, this.operand.nameValue());
  }
}
