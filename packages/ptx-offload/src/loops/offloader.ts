/** What a gate needs of the back end that takes loops off the CPU. */
import type { Block, Graph, GraphOfHost, GuestOrigin } from "perigord/compiler";
import type { Reporter } from "./reporter";

/** The package's entry point installs it. It is loaded when a loop first looks worth a launch. */
export interface Offloader {
  /** Whether some array's data is on a device, so that even a short loop may do well to follow. */
  readonly holdsArrays: boolean;
  /** Throws a `NoGpuError` unless there is a GPU that works. */
  requireGpu(): void;
  prepare(loop: OfferedLoop): Launcher;
}

export interface OfferedLoop {
  /**
   * A copy of the loop, which throws wherever the original leaves it or cannot be offloaded. The
   * entry takes the header's parameters and then the variables from outside, and jumps to the header.
   */
  readonly graph: Graph;
  /** For the blocks that throw where the original does something that kernels cannot. */
  readonly refusals: ReadonlyMap<Block, Refusal>;
  readonly mode: "auto" | "threads" | "gpu";
  readonly reporter: Reporter;
  readonly graphOf: GraphOfHost;
}

/** What has been measured of a loop on the CPU. Times are in milliseconds. */
export interface Timing {
  /** What all its runs so far took there, or would have taken. */
  spent: number;
  /** The next launch waits until `spent` has come this far. */
  retryAt: number;
  perIteration: number;
  /** Whether `perIteration` comes from the present run. */
  isFresh: boolean;
}

export interface Launcher {
  /**
   * Runs up to `count` iterations, and returns how many. `args` are those of the graph's entry; the
   * header's parameters among them are brought up to date. Never throws.
   */
  launch(args: unknown[], count: number, timing: Timing): number;
  /** Reports the kernel, or why there is none, and runs nothing. */
  explain(args: unknown[], count: number): void;
}

/** Why a loop, or one run of it, stays on the CPU. It is no `Error`, so it is cheap to throw. */
export class Refusal {
  constructor(
    /** In the terms of the guest's author, who knows nothing of the interpreter. */
    readonly message: string,
    /** The code that causes it, where some does. */
    readonly origin?: GuestOrigin,
  ) {}
}
