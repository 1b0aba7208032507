/**
 * What offloading needs of a GPU. Each method finishes its work before it returns, and reports a
 * failure by throwing an error whose `code` is the CUDA result.
 */
export interface Driver {
  loadModule(ptx: string): bigint;
  unloadModule(module: bigint): void;
  allocate(byteLength: number): bigint;
  free(address: bigint): void;
  upload(address: bigint, bytes: Uint8Array): void;
  download(address: bigint, bytes: Uint8Array): void;
  /** Runs `blocks` times `threads` threads, with one word for each of the entry's parameters. */
  launch(
    module: bigint,
    entry: string,
    blocks: number,
    threads: number,
    parameters: BigInt64Array,
  ): void;
}

export const OUT_OF_MEMORY = 2;
