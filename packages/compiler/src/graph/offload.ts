/** The hook through which another package takes loops off the CPU. */
import type { Context } from "perigord/runtime/internal";
import type { Graph } from "./graph";

/** Gives the graph of a builtin's host function. Only its paths without residual calls are complete. */
export type GraphOfHost = (host: { length: number }) => Graph | undefined;

export interface OffloadPass {
  /** Throws a `NoGpuError` unless there is a GPU that works. */
  requireGpu(): void;
  /** May rewrite the loops of a simplified graph so that they call an `OffloadSite`. */
  run(graph: Graph, context: Context, graphOf: GraphOfHost): void;
}

/** Compiled code calls one to launch a loop. The site counts the loop's steps and time itself. */
export abstract class OffloadSite {}
