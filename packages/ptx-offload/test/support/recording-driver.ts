import type { Driver } from "perigord/ptx-offload";

/** A GPU that computes nothing and holds nothing, so it takes any size. It counts the traffic. */
export class RecordingDriver implements Driver {
  traffic = noTraffic();
  /** The threads of each launch, with those that round a block up. */
  readonly launchSizes: number[] = [];
  /** What a launch is said to take for each thread. */
  pace = 0;
  private nextHandle = 0n;

  constructor(private readonly hasWatchdog = false) {}

  /** Gives the traffic since the last call. */
  take() {
    const { traffic } = this;
    this.traffic = noTraffic();
    return traffic;
  }

  describe() {
    const memory = { freeBytes: 2 ** 36, totalBytes: 2 ** 36 };
    const { hasWatchdog } = this;
    return { name: "recorder", driverVersion: 0, architecture: 90, ...memory, hasWatchdog };
  }

  loadModule() {
    this.traffic.modules++;
    return this.allocate();
  }

  unloadModule() {}

  allocate() {
    return (this.nextHandle += 1n << 40n);
  }

  free() {}

  upload(_address: bigint, bytes: Uint8Array) {
    this.traffic.up += bytes.length;
  }

  download(_address: bigint, bytes: Uint8Array) {
    this.traffic.down += bytes.length;
  }

  copy(_target: bigint, _source: bigint, byteLength: number) {
    this.traffic.copied += byteLength;
  }

  launch(_module: bigint, _entry: string, grid: number[], block: number[]) {
    const threads = [...grid, ...block].reduce((product, size) => product * size);
    this.traffic.launches++;
    this.launchSizes.push(threads);
    return threads * this.pace;
  }
}

function noTraffic() {
  return { up: 0, down: 0, copied: 0, launches: 0, modules: 0 };
}
