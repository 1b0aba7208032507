/** The parameters of a node's constructor and of its factory, and the fields that they fill. */
import { arrayOf } from "../model/code";
import type { Input, NodeModel } from "../model/node";
import type { Scope } from "./scope";

export function isStored({ kind }: Input): boolean {
  return kind !== "argument" && kind !== "rest";
}

export function inputName(scope: Scope, node: NodeModel, input: Input): string {
  const isRepeated = node.inputs.find(({ name }) => name === input.name) !== input;
  return scope.name("operand", isRepeated ? `${input.name}$` : input.name);
}

export function fieldType(scope: Scope, { kind, type }: Input): string {
  return scope.render(kind === "children" || kind === "rest" ? arrayOf(type) : type);
}

/** A rest or optional parameter of the author's constructor stays one if nothing follows it. */
export function inputParameters(scope: Scope, node: NodeModel): string[] {
  const isLast = !node.inputs.some(isStored);
  return node.inputs.map((input) => {
    const name = inputName(scope, node, input);
    const type = fieldType(scope, input);
    if (input.kind === "rest" && isLast) return `...${name}: ${type}`;
    if (input.kind === "children") return `${name}: readonly ${type}`;
    return `${name}${input.isOptional && isLast ? "?" : ""}: ${type}`;
  });
}

export function inputArguments(scope: Scope, node: NodeModel): string[] {
  return node.inputs.map((input) => {
    const isSpread = input.kind === "rest" && !node.inputs.some(isStored);
    return `${isSpread ? "..." : ""}${inputName(scope, node, input)}`;
  });
}
