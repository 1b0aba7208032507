import { isHostStackOverflow, type NumericStorage } from "perigord/runtime";
import type { Range } from "../kernel/memory-plan";
import { type Arguments, ENTRY, packArguments } from "../ptx/parameters";
import { messageOf, Refusal } from "../refusal";
import { type Driver, OUT_OF_MEMORY } from "./driver";

/** A block of this size has enough registers for any kernel. */
const THREADS_PER_BLOCK = 256;
const ALIGNMENT = 256;
const MAX_MODULES = 64;

export interface Outcome {
  readonly bytesIn: number;
  /** What the kernel computed, and where in the guest's arrays it belongs. */
  readonly results: { readonly source: Uint8Array; readonly target: Uint8Array }[];
}

/** Runs kernels on a driver. It never writes guest data, and holds no memory between launches. */
export class Device {
  /** Why the GPU is out of use. Most CUDA errors last until the process ends, so this does too. */
  failure: Refusal | undefined = undefined;
  private driver: Driver | undefined = undefined;
  /** By their PTX, the least recently used first. */
  private readonly modules = new Map<string, bigint>();

  constructor(private readonly openDriver: () => Driver) {}

  /** Throws a `Refusal` if there is no usable GPU. */
  open(): Driver {
    if (this.failure !== undefined) throw this.failure;
    return (this.driver ??= this.guarded("no GPU", this.openDriver));
  }

  /** Throws a `Refusal` unless every thread finishes its iteration. */
  run(ptx: string, args: Arguments): Outcome {
    const driver = this.open();
    const status = new Uint8Array(4);
    const inputs = [status, ...args.windows.map((window) => bytesOf(window.storage, window))];
    const results = args.windows.flatMap((window, index) => {
      if (window.slices === undefined) return [];
      const target = bytesOf(window.storage, window.slices.result);
      const offset = BigInt(target.byteOffset - inputs[index + 1].byteOffset);
      return { index, offset, target, source: new Uint8Array(target.length) };
    });
    this.guarded("the GPU failed", () => {
      const module = this.load(driver, ptx);
      withCopies(driver, inputs, ([statusAddress, ...addresses]) => {
        const blocks = Math.ceil(args.count / THREADS_PER_BLOCK);
        const parameters = packArguments(args, statusAddress, addresses);
        driver.launch(module, ENTRY, blocks, THREADS_PER_BLOCK, parameters);
        driver.download(statusAddress, status);
        if (status[0] !== 0) return;
        for (const { index, offset, source } of results) {
          if (source.length > 0) driver.download(addresses[index] + offset, source);
        }
      });
    });
    if (status[0] !== 0) {
      throw new Refusal(
        "an iteration left the loop or failed a check, so the launch was discarded",
      );
    }
    return { bytesIn: inputs.slice(1).reduce((sum, { length }) => sum + length, 0), results };
  }

  private load(driver: Driver, ptx: string): bigint {
    const { modules } = this;
    const module = modules.get(ptx) ?? driver.loadModule(ptx);
    modules.delete(ptx);
    modules.set(ptx, module);
    if (modules.size > MAX_MODULES) {
      const [[oldestPtx, oldest]] = modules;
      modules.delete(oldestPtx);
      driver.unloadModule(oldest);
    }
    return module;
  }

  private guarded<T>(headline: string, action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (isHostStackOverflow(error)) throw error;
      const refusal = new Refusal(`${headline}: ${messageOf(error)}`);
      if ((error as { code?: unknown }).code !== OUT_OF_MEMORY) this.failure = refusal;
      throw refusal;
    }
  }
}

function bytesOf(storage: NumericStorage, { from, to }: Range): Uint8Array {
  const { buffer, byteOffset, byteLength } = storage.subarray(from, to);
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Copies `inputs` into one allocation on the device, which lasts for as long as `action` runs. */
function withCopies(
  driver: Driver,
  inputs: Uint8Array[],
  action: (addresses: bigint[]) => void,
): void {
  let size = 0;
  const offsets = inputs.map(({ length }) => {
    const offset = size;
    size += Math.ceil(length / ALIGNMENT) * ALIGNMENT;
    return BigInt(offset);
  });
  const base = driver.allocate(size);
  try {
    inputs.forEach((bytes, index) => {
      if (bytes.length > 0) driver.upload(base + offsets[index], bytes);
    });
    action(offsets.map((offset) => base + offset));
  } finally {
    driver.free(base);
  }
}
