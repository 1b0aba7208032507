/** Who needs the frame. It is passed only where it is needed, since passing it can make it escape. */
import { parametersUsedBy } from "./code";
import { type Execute, FRAME, type NodeModel } from "./node";

export function specializationsUseFrame(node: NodeModel): boolean {
  return [...node.specializations, ...node.fallbacks].some(
    ({ parameters }) => parameters[0]?.kind === "frame",
  );
}

/** Whether `execute` needs a frame to get the operands that it is not given. */
export function childrenUseFrame(node: NodeModel, execute: Execute): boolean {
  return node.operands.slice(execute.arguments.length).some(({ origin }) => {
    if (origin.kind === "argument") return false;
    return parametersUsedBy(origin.kind === "flag" ? origin.predicate : origin.call).includes(
      FRAME,
    );
  });
}
