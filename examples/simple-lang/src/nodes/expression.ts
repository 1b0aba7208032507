import { type Frame, Node, NodeChild, TypeSystemReference } from "perigord";
import { Types } from "../runtime/types";
import type { Value } from "../runtime/values";

/** The base of the language's nodes: it gives them the type checks and casts of `Types`. */
@TypeSystemReference(Types)
export abstract class SlNode extends Node {
  /** What a type error calls this node. The body of a builtin has none, and goes by its name. */
  declare readonly operator?: string;
}

/** A node that gives a value. */
export abstract class Expression extends SlNode {
  abstract execute(frame: Frame<Value>): Value;
}

/** Each specialization of a subclass receives the value of the operand. */
@NodeChild("operand")
export abstract class Unary extends Expression {}

/** Each specialization of a subclass receives the values of both operands. */
@NodeChild("left")
@NodeChild("right")
export abstract class Binary extends Expression {
  /** A guard that the operators on integers share. */
  isEitherBig(left: Value, right: Value): boolean {
    return typeof left === "bigint" || typeof right === "bigint";
  }
}
