import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
} from "node:worker_threads";
import { bundlePath } from "../launcher/bundles";
import type { Samples } from "./profile";

/** More activations than the probes allow. Pages that are never touched cost nothing. */
const CELLS = 1 << 19;
const LONGEST_WAIT_MS = 60_000;

export enum Phase {
  Starting,
  Sampling,
  Stopping,
  Done,
}

export interface SamplerData {
  readonly cells: Int32Array;
  /** One word, with a `Phase`. */
  readonly phase: Int32Array;
  readonly port: MessagePort;
}

export function enter(phase: Int32Array, next: Phase): void {
  Atomics.store(phase, 0, next);
  Atomics.notify(phase, 0);
}

/** The guest's handle on the thread that samples `cells`. */
export class Sampler {
  readonly cells = sharedWords(CELLS);
  private readonly phase = sharedWords(1);
  private readonly channel = new MessageChannel();

  constructor() {
    const port = this.channel.port2;
    const workerData: SamplerData = { cells: this.cells, phase: this.phase, port };
    new Worker(bundlePath("sampler-thread"), { workerData, transferList: [port] }).unref();
    this.waitOut(Phase.Starting);
  }

  stop(): Samples {
    enter(this.phase, Phase.Stopping);
    this.waitOut(Phase.Stopping);
    return receiveMessageOnPort(this.channel.port1)!.message as Samples;
  }

  private waitOut(phase: Phase): void {
    if (Atomics.wait(this.phase, 0, phase, LONGEST_WAIT_MS) === "timed-out") {
      throw new Error("The profiler's thread does not answer.");
    }
  }
}

function sharedWords(count: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT));
}
