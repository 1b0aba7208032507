/**
 * When a local is read. PUC Lua keeps a local in a register, and an instruction that has it as an
 * operand looks there only as it runs, after the other operands have been evaluated:
 *
 *     local n = 0
 *     local function count() n = n + 1; return 10 end
 *     print(n + count())                                  --> 11
 *
 * That goes for arithmetic, comparisons, and the table and the key of a load or a store. Programs
 * rely on it unawares. Everything else, such as `..` or an argument, copies the local in its turn.
 */
import type { Expression, Variable } from "../syntax/tree";

/** The local whose own register holds the value of an expression. */
export function registerOf(expression: Expression): Variable | undefined {
  if (expression.kind === "local") return expression.variable;
  if (expression.kind !== "binary" || expression.left.kind !== "constant") return undefined;
  // `true and x` and `nil or x` leave no code but that of `x`.
  const { value } = expression.left;
  const passesOn = value === undefined || value === false ? "or" : "and";
  return expression.operator === passesOn ? registerOf(expression.right) : undefined;
}

/** Whether evaluating `later` could change the local that `operand` is. */
export function isReadAfter(operand: Expression, later: Expression): boolean {
  const variable = registerOf(operand);
  return variable !== undefined && variable.isCaptured && variable.isAssigned && mayCall(later);
}

/** Any operation may call a metamethod. */
function mayCall({ kind }: Expression): boolean {
  return !["constant", "local", "upvalue", "varargs", "function"].includes(kind);
}
