import type { Offloader } from "perigord/compiler";
import { openCudaDriver } from "./device/cuda";
import { Device } from "./device/device";
import type { Driver } from "./device/driver";
import { LaunchSite } from "./launch-site";
import { findCountedLoop } from "./loops/counted-loop";
import { insertLaunch } from "./loops/insert-launch";
import { extractIteration } from "./loops/iteration";
import { Refusal } from "./refusal";
import { Reporter } from "./reporter";

export interface OffloaderOptions {
  /** By default the CUDA driver, opened when the first loop is long enough to need it. */
  readonly driver?: Driver;
  /** Shorter runs of a loop stay on the CPU. */
  readonly minimumIterations?: number;
}

const MINIMUM_ITERATIONS = 16_384;
const MINIMUM_ITERATIONS_OF_NEST = 256;

export function createOffloader({ driver, minimumIterations }: OffloaderOptions = {}): Offloader {
  const device = new Device(() => driver ?? openCudaDriver());
  return {
    offload(loop, flow, graph, context) {
      const reporter = new Reporter(context, loop.header.loopNode!);
      try {
        const counted = findCountedLoop(loop, flow);
        const iteration = extractIteration(counted);
        const isNest = iteration.flow.loops.length > 0;
        const minimum =
          minimumIterations ?? (isNest ? MINIMUM_ITERATIONS_OF_NEST : MINIMUM_ITERATIONS);
        const site = new LaunchSite(iteration, counted.counting, minimum, device, reporter);
        insertLaunch(graph, counted, iteration.inputs, site);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        reporter.stayed(error.message);
      }
    },
  };
}
