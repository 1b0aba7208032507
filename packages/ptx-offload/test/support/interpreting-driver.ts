import type { Driver } from "perigord/ptx-offload";
import { PtxProgram } from "./ptx-interpreter";

/** A GPU made of the PTX interpreter. Its memory starts dirty, and a stray access throws. */
export class InterpretingDriver implements Driver {
  readonly allocations = new Map<bigint, DataView>();
  readonly modules = new Map<bigint, PtxProgram>();
  launches = 0;
  private nextHandle = 0n;

  loadModule(ptx: string) {
    const handle = this.newHandle();
    this.modules.set(handle, new PtxProgram(ptx, (address, size) => this.element(address, size)));
    return handle;
  }

  unloadModule(module: bigint) {
    if (!this.modules.delete(module)) throw new Error("no such module");
  }

  allocate(byteLength: number) {
    const address = this.newHandle();
    this.allocations.set(address, new DataView(new Uint8Array(byteLength).fill(0xa5).buffer));
    return address;
  }

  free(address: bigint) {
    if (!this.allocations.delete(address)) throw new Error("no such allocation");
  }

  upload(address: bigint, bytes: Uint8Array) {
    this.bytes(address, bytes.length).set(bytes);
  }

  download(address: bigint, bytes: Uint8Array) {
    bytes.set(this.bytes(address, bytes.length));
  }

  launch(module: bigint, entry: string, blocks: number, threads: number, words: BigInt64Array) {
    const program = this.modules.get(module)!;
    if (program.entry !== entry) throw new Error(`no entry ${entry}`);
    this.launches++;
    program.run(blocks, threads, words);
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
