import type { Node } from "perigord";
import { errorAt } from "perigord/nodes";

/** This is inlined, so that in compiled code an error reaches its handler by a jump. */
export function fail(node: Node, problem: string): never {
  throw errorAt(node, problem);
}
