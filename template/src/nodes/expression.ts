import { type Frame, Node, NodeChild, TypeSystemReference } from "perigord";
import { Types, type Value } from "../values";

/** The base of Calc's nodes. The frame holds the arguments and locals of the running function. */
@TypeSystemReference(Types)
export abstract class Expression extends Node {
  abstract execute(frame: Frame<Value>): Value;
}

/** Each specialization of a subclass receives the values of both children. */
@NodeChild("left")
@NodeChild("right")
export abstract class Binary extends Expression {}
