import type { CallStack } from "perigord/runtime/internal";
import { ControlFlow } from "../graph/control-flow";
import { type Block, Constant, type Graph, type Variable } from "../graph/graph";
import { ANY } from "../graph/types";

/**
 * A compiled function puts its caller on the guest stack only if it makes a residual call. It does
 * so once, at the last point outside loops that comes before all such calls. With `storesCallee`, the
 * function also stores its first argument, which is the running closure.
 */
export function storeCaller(graph: Graph, stack: CallStack, storesCallee: boolean): void {
  const flow = new ControlFlow(graph);
  let home: Block | undefined;
  for (const block of flow.order.toReversed()) {
    if (!block.instructions.some(({ effect }) => effect === "any")) continue;
    home = flow.commonDominator(home ?? block, block);
  }
  if (home === undefined) return;
  for (let loop = flow.loopOf(home); loop !== undefined; loop = flow.loopOf(home)) {
    home = flow.immediateDominator(loop.header)!;
  }
  const [depth, caller, callee] = graph.entry.parameters;
  const rest = home.instructions.splice(0);
  const store = (name: "callers" | "callees", value: Variable): void => {
    // The residual calls have made the code rely on this assumption.
    const array = stack.hasNoDrivers.isValid()
      ? new Constant(stack[name])
      : graph.append(home, "load", [new Constant(stack), graph.literal(name)], ANY, "read");
    graph.append(home, "store", [array, depth, value], ANY, "write");
  };
  if (storesCallee) store("callees", callee);
  store("callers", caller);
  home.instructions = home.instructions.concat(rest);
}
