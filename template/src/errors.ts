import type { Node } from "perigord";
import { errorAt } from "perigord/nodes";

/** @NeverInline */
export function fail(node: Node, problem: string): never {
  throw errorAt(node, problem);
}
