import type { Driver } from "perigord/ptx-offload";
import { PtxProgram } from "./ptx-interpreter";

/** A GPU made of the PTX interpreter. Its memory starts dirty, and a stray access throws. */
export class InterpretingDriver implements Driver {
  readonly allocations = new Map<bigint, DataView>();
  readonly modules = new Map<bigint, PtxProgram>();
  launches = 0;
  /** The name of a method that is to fail, how many calls it has until then, and the code. */
  failure: [method: string, calls: number, code: number] | undefined;
  private nextHandle = 0n;
  private isBroken = false;

  constructor(private readonly totalBytes = 2 ** 30) {}

  get usedBytes() {
    return [...this.allocations.values()].reduce((sum, view) => sum + view.byteLength, 0);
  }

  describe() {
    const { totalBytes } = this;
    return {
      name: "interpreter",
      driverVersion: 0,
      architecture: 75,
      freeBytes: totalBytes,
      totalBytes,
      hasWatchdog: false,
    };
  }

  loadModule(ptx: string) {
    this.enter("loadModule");
    const handle = this.newHandle();
    this.modules.set(handle, new PtxProgram(ptx, (address, size) => this.element(address, size)));
    return handle;
  }

  unloadModule(module: bigint) {
    if (!this.modules.delete(module)) throw new Error("no such module");
  }

  allocate(byteLength: number) {
    this.enter("allocate");
    const address = this.newHandle();
    this.allocations.set(address, new DataView(new Uint8Array(byteLength).fill(0xa5).buffer));
    return address;
  }

  free(address: bigint) {
    this.enter("free");
    if (!this.allocations.delete(address)) throw new Error("no such allocation");
  }

  upload(address: bigint, bytes: Uint8Array) {
    this.enter("upload");
    this.bytes(address, bytes.length).set(bytes);
  }

  download(address: bigint, bytes: Uint8Array) {
    this.enter("download");
    bytes.set(this.bytes(address, bytes.length));
  }

  copy(target: bigint, source: bigint, byteLength: number) {
    this.enter("copy");
    this.bytes(target, byteLength).set(this.bytes(source, byteLength));
  }

  launch(module: bigint, entry: string, grid: number[], block: number[], words: BigInt64Array) {
    const program = this.modules.get(module)!;
    if (program.entry !== entry) throw new Error(`no entry ${entry}`);
    this.launches++;
    program.run(grid, block, words);
    this.enter("launch");
    return 1;
  }

  /** As on a real device, an illegal address (700) fails every later call too. */
  private enter(method: string) {
    const { failure } = this;
    if (!this.isBroken && (failure?.[0] !== method || failure[1]-- > 0)) return;
    const code = failure![2];
    this.isBroken = code === 700;
    throw Object.assign(new Error(`error ${code}`), { code });
  }

  private newHandle() {
    return (this.nextHandle += 1n << 32n);
  }

  private bytes(address: bigint, length: number) {
    const [view, offset] = this.locate(address, length);
    return new Uint8Array(view.buffer, offset, length);
  }

  private element(address: bigint, size: number) {
    const place = this.locate(address, size);
    if (place[1] % size !== 0) throw new Error("misaligned address");
    return place;
  }

  private locate(address: bigint, size: number): [DataView, number] {
    const view = this.allocations.get((address >> 32n) << 32n);
    const offset = Number(address & 0xffffffffn);
    if (view === undefined || offset + size > view.byteLength) throw new Error("illegal address");
    return [view, offset];
  }
}
