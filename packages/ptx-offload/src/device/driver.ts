export interface DeviceFacts {
  readonly name: string;
  /** 12040 for CUDA 12.4. */
  readonly driverVersion: number;
  /** 86 for compute capability 8.6. */
  readonly architecture: number;
  readonly freeBytes: number;
  readonly totalBytes: number;
  /** Whether the system ends a kernel that runs for seconds, as it does on a GPU with a display. */
  readonly hasWatchdog: boolean;
}

/**
 * What offloading needs of a GPU. Calls take effect in order, and each reports a failure by throwing
 * an error whose `code` is the CUDA result.
 */
export interface Driver {
  describe(): DeviceFacts;
  loadModule(ptx: string): bigint;
  unloadModule(module: bigint): void;
  allocate(byteLength: number): bigint;
  free(address: bigint): void;
  upload(address: bigint, bytes: Uint8Array): void;
  download(address: bigint, bytes: Uint8Array): void;
  copy(target: bigint, source: bigint, byteLength: number): void;
  /**
   * Takes sizes for x, y and z, and one word for each of the entry's parameters. Waits for the
   * kernel, and returns its time in milliseconds.
   */
  launch(
    module: bigint,
    entry: string,
    grid: number[],
    block: number[],
    parameters: BigInt64Array,
  ): number;
}

export const OUT_OF_MEMORY = 2;
/** These leave the context usable: a full device, and PTX that is invalid or too new for it. */
export const PASSING_ERRORS: ReadonlySet<unknown> = new Set([OUT_OF_MEMORY, 209, 218, 222]);

export function codeOf(error: unknown): unknown {
  return (error as { code?: unknown }).code;
}

/** Node 20 has no typed array of more than 2^32 elements, so a large array crosses in pieces. */
const LARGEST_TRANSFER = 2 ** 30;

export function upload(driver: Driver, address: bigint, source: ArrayBufferView): void {
  for (const [offset, bytes] of piecesOf(source)) driver.upload(address + offset, bytes);
}

export function download(driver: Driver, address: bigint, target: ArrayBufferView): void {
  for (const [offset, bytes] of piecesOf(target)) driver.download(address + offset, bytes);
}

function* piecesOf(view: ArrayBufferView): Iterable<[offset: bigint, bytes: Uint8Array]> {
  for (let offset = 0; offset < view.byteLength; offset += LARGEST_TRANSFER) {
    const length = Math.min(view.byteLength - offset, LARGEST_TRANSFER);
    yield [BigInt(offset), new Uint8Array(view.buffer, view.byteOffset + offset, length)];
  }
}
