import { ControlFlow } from "../graph/control-flow";
import { type Block, Constant, type Graph } from "../graph/graph";
import { ANY } from "../graph/types";

/**
 * A compiled function puts its caller on the guest stack only if it makes a residual call. It does
 * so once, at the last point outside loops that comes before all such calls. Given `callees`, the
 * function also stores its first argument, which is the running closure.
 */
export function storeCaller(
  graph: Graph,
  callers: unknown[],
  callees: unknown[] | undefined,
): void {
  const flow = new ControlFlow(graph);
  let home: Block | undefined;
  for (const block of flow.order) {
    if (!block.instructions.some(({ effect }) => effect === "any")) continue;
    home = flow.commonDominator(home ?? block, block);
  }
  if (home === undefined) return;
  for (let loop = flow.loopOf(home); loop !== undefined; loop = flow.loopOf(home)) {
    home = flow.immediateDominator(loop.header)!;
  }
  const [depth, caller, callee] = graph.entry.parameters;
  for (const [array, value] of [
    [callers, caller],
    [callees, callee],
  ] as const) {
    if (array === undefined) continue;
    graph.append(home, "store", [new Constant(array), depth, value], ANY, "write");
    home.instructions.unshift(home.instructions.pop()!);
  }
}
