import { GuestException, type Node } from "perigord";

/** @NeverInline */
export function fail(node: Node, problem: string): never {
  throw new GuestException(`${node.getSourceSection()}: ${problem}`, node);
}
