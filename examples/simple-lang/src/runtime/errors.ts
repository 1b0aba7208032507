/**
 * The errors of a running program. A node calls `transferToInterpreter()` before it makes one, so
 * compiled code holds nothing of an error path but an exit.
 */
import {
  GuestException,
  type Node,
  type NumericArray,
  type SourceSection,
  type Integer,
} from "perigord";
import { describe, show } from "./reflection";
import type { Value } from "./values";

/** @NeverInline */
export function typeError(node: Node, operation: string, values: readonly Value[]): GuestException {
  const problem = `operation "${operation}" not defined for ${values.map(describe).join(", ")}`;
  return new GuestException(`Type error${at(node.getSourceSection())}: ${problem}`, node);
}

/**
 * A builtin has no source, so its errors take the position of the call.
 * @NeverInline
 */
export function runtimeError(node: Node, problem: string): GuestException {
  const section =
    node.getSourceSection() ??
    node.getContext().stack.activations(2)[1]?.location?.getSourceSection();
  return new GuestException(`Error${at(section)}: ${problem}`, node);
}

/** @NeverInline */
export function indexOutOfRange(node: Node, array: NumericArray, index: Integer): GuestException {
  return runtimeError(node, `index ${index} is out of range for an array of size ${array.length}`);
}

/** @NeverInline */
export function doesNotFit(node: Node, value: Value): GuestException {
  return runtimeError(node, `${describe(value)} does not fit in an array of 32-bit integers`);
}

/** @NeverInline */
export function undefinedProperty(node: Node, key: Value): GuestException {
  return new GuestException(`Undefined property: ${show(key)}`, node);
}

/** @NeverInline */
export function notCallable(node: Node, callee: Value): GuestException {
  return new GuestException(`Undefined function: ${show(callee)}`, node);
}

function at(section: SourceSection | undefined): string {
  if (section === undefined) return "";
  return ` at ${section.source.name} line ${section.line} col ${section.column}`;
}
