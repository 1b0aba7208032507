/** The standard parts: what nearly every language needs, generic in the language's values. */
import "./generated/ir.gen";

export { BlockNode, ExpressionStatement } from "./control/block";
export { IfNode } from "./control/if";
export { BreakNode, ContinueNode, returnLast, ReturnNode } from "./control/jumps";
export {
  BREAK,
  type Completion,
  type Condition,
  CONTINUE,
  type Expression,
  NORMAL,
  Return,
  type Statement,
} from "./control/kinds";
export { WhileNode } from "./control/while";
export { ThrownValue, ThrowNode, TryFinallyNode } from "./exceptions/try";
export { RestArgumentsNode } from "./functions/arguments";
export { CallCache } from "./functions/call-cache";
export { CallNode } from "./functions/call";
export { Closure } from "./functions/closure";
export { StandardInspector } from "./language/inspector";
export { StandardInterop } from "./language/interop";
export { type FunctionOptions, Scope } from "./language/scope";
export { type BuiltinOptions, StandardLanguage } from "./language/standard-language";
export { MethodCache } from "./methods/method-cache";
export { MethodCallNode } from "./methods/method-call";
export { MethodTable } from "./methods/method-table";
export { errorAt } from "./support/errors";
export { ConstantNode } from "./variables/constant";
export type { Traversal } from "./variables/for-each";
export { Global, Globals } from "./variables/globals";
