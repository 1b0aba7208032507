import type { Context } from "perigord/runtime";
import type { ControlFlow, Loop } from "./graph/control-flow";
import type { Graph } from "./graph/graph";

/** The back end that takes loops off the CPU. The package's entry point installs it. */
export interface Offloader {
  /**
   * May add a launch in front of the loop, which runs some of its iterations and advances the
   * values that enter the header past them. The loop itself stays, and runs the rest.
   * `flow` stays good for offering the other loops, if those further out come first.
   */
  offload(loop: Loop, flow: ControlFlow, graph: Graph, context: Context): void;
}

/** A cheap first look, so that programs without loops over arrays never load the offloader. */
export function mayBeOffloaded(loop: Loop): boolean {
  const instructions = [...loop.blocks].flatMap((block) => block.instructions);
  return (
    loop.header.loopNode !== undefined &&
    instructions.every(({ operation }) => operation !== "call") &&
    instructions.some(
      ({ operation, inputs }) => operation === "store" && inputs[1].tag === "variable",
    )
  );
}
