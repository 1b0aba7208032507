export interface DeviceFacts {
  readonly name: string;
  /** 12040 for CUDA 12.4. */
  readonly driverVersion: number;
  /** 86 for compute capability 8.6. */
  readonly architecture: number;
  readonly freeBytes: number;
  readonly totalBytes: number;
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

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
