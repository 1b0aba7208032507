import { isHostStackOverflow, isInt } from "perigord/runtime";
import type { Device } from "./device/device";
import { planMemory } from "./kernel/memory-plan";
import { specialize } from "./kernel/specialize";
import { type Counting, countIterations } from "./loops/counted-loop";
import type { Launcher } from "./loops/insert-launch";
import type { Iteration } from "./loops/iteration";
import { emitKernel } from "./ptx/emit-kernel";
import { messageOf, Refusal } from "./refusal";
import type { Reporter } from "./reporter";

/** The CPU repeats the last iteration, so a launch of fewer would achieve nothing. */
const FEWEST_ITERATIONS = 2;
const MAX_CACHED_KERNELS = 16;

/** The run-time side of one compiled loop: it decides, each time, whether to go to the GPU. */
export class LaunchSite implements Launcher {
  minimumDistance = 0;
  private readonly ptxByKernel = new Map<string, string>();
  private misses = 0;
  private runsToSkip = 0;

  constructor(
    private readonly iteration: Iteration,
    private readonly counting: Counting,
    private readonly minimumIterations: number,
    private readonly device: Device,
    private readonly reporter: Reporter,
  ) {
    // A listener gets the PTX, and the reason, even if the loop is too short.
    this.admit(reporter.isHeard ? FEWEST_ITERATIONS : minimumIterations);
  }

  launch(start: number, limit: number, ...inputs: unknown[]): number {
    if (this.runsToSkip > 0) {
      this.runsToSkip--;
      return 0;
    }
    this.admit(this.minimumIterations);
    try {
      return this.run(start, countIterations(this.counting, start, limit), inputs);
    } catch (error) {
      if (this.device.failure !== undefined) this.admit(Infinity);
      if (!isHostStackOverflow(error)) this.reporter.stayed(messageOf(error));
      // What went wrong tends to go wrong again, so each miss doubles the pause.
      this.runsToSkip = 2 ** this.misses++ - 1;
      return 0;
    }
  }

  private run(start: number, count: number, inputs: unknown[]): number {
    const { step } = this.counting;
    if (!isInt(start) || !(Math.abs(start) + Math.abs(count * step) < 2 ** 31)) {
      throw new Refusal("its counter is not a 32-bit integer");
    }
    if (!this.reporter.isHeard) this.device.open();
    const { kernel, scalars, arrays } = specialize(this.iteration, step, inputs);
    const windows = planMemory(kernel, scalars, arrays, start, count);
    const key = JSON.stringify(kernel);
    let ptx = this.ptxByKernel.get(key);
    if (ptx === undefined) {
      if (this.ptxByKernel.size === MAX_CACHED_KERNELS) this.ptxByKernel.clear();
      this.ptxByKernel.set(key, (ptx = emitKernel(kernel)));
      this.reporter.kernel(ptx);
    }
    if (count < this.minimumIterations) {
      throw new Refusal(`it has fewer than ${this.minimumIterations} iterations`);
    }
    const { bytesIn, results } = this.device.run(ptx, { start, count, scalars, windows });
    const bytesOut = results.reduce((sum, { source }) => sum + source.length, 0);
    this.reporter.ran(count, bytesIn, bytesOut);
    // Guest data changes only here, where nothing can fail any more.
    for (const { source, target } of results) target.set(source);
    return (count - 1) * step;
  }

  /** Has compiled code call `launch` only for this many iterations or more. */
  private admit(iterations: number): void {
    const { step, slack } = this.counting;
    const steps = Math.max(iterations, FEWEST_ITERATIONS) - 1;
    this.minimumDistance = steps * Math.abs(step) - slack;
  }
}
