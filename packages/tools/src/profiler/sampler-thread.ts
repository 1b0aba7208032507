/** The entry point of the thread that samples the guest's trail. */
import { workerData } from "node:worker_threads";
import type { Samples, Stack } from "./profile";
import { enter, Phase, type SamplerData } from "./sampler";

const INTERVAL_MS = 1;
/** Of a deeper stack, a sample keeps this many activations at each end. */
const KEPT_AT_EACH_END = 128;

const { cells, phase, port } = workerData as SamplerData;
const stacks: Stack[] = [{ parent: -1, mark: 0 }];
const indices = new Map<string, number>();

/** The guest runs on meanwhile, so the cells are copied in one sweep before they are looked at. */
function readTrail(): number[] {
  for (let length = KEPT_AT_EACH_END; ; length *= 8) {
    const copy = cells.slice(0, length);
    const end = copy.indexOf(0);
    if (end < 0 && length < cells.length) continue;
    const marks = end < 0 ? copy : copy.subarray(0, end);
    const rest = marks.subarray(KEPT_AT_EACH_END);
    return [...marks.subarray(0, KEPT_AT_EACH_END), ...rest.subarray(-KEPT_AT_EACH_END)];
  }
}

function extend(parent: number, mark: number): number {
  const key = `${parent} ${mark}`;
  if (!indices.has(key)) indices.set(key, stacks.push({ parent, mark }) - 1);
  return indices.get(key)!;
}

function sampleUntilStopped(): Samples {
  const samples: number[] = [];
  const durations: number[] = [];
  let last = performance.now();
  enter(phase, Phase.Sampling);
  do {
    Atomics.wait(phase, 0, Phase.Sampling, INTERVAL_MS);
    samples.push(readTrail().reduce(extend, 0));
    const now = performance.now();
    durations.push(Math.round(1000 * (now - last)));
    last = now;
  } while (Atomics.load(phase, 0) === Phase.Sampling);
  return { stacks, samples, durations };
}

port.postMessage(sampleUntilStopped());
enter(phase, Phase.Done);
