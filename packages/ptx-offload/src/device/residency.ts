/**
 * Keeps arrays on the device between kernels, until the host uses much of one or room is needed.
 *
 * A driver that fails takes the device's memory with it. So each array's storage, as it was when it
 * left, stays here, beside a journal of what was done since. Running those again on the CPU gives
 * back all that was lost:
 *
 *     kept      x0, y0
 *     journal   y = f(x, y);  y[0] = 1;  x = g(y)     cleared when no array on the device is changed
 */
import { Refusal } from "perigord/ptx-offload/loops";
import type { NumericArray, NumericStorage, RemoteElements } from "perigord/runtime/internal";
import { newStorageLike } from "../kernel/matrix";
import type { Plan } from "../program/plan";
import { byteLengthOf, type Client } from "../program/tier";
import { runHere } from "../threads/threads";
import { codeOf, download, type Driver, OUT_OF_MEMORY, upload } from "./driver";
import { PageCache } from "./page-cache";

/** The guest may have dropped an array, which nothing here can see. So few are kept unused. */
const SPARE_BYTES = 512 * 2 ** 20;
const MAX_ARRAYS = 256;
const MAX_JOURNAL = 8192;

/** An array's stay on the device. */
export interface Resident {
  readonly array: NumericArray;
  readonly address: bigint;
  /** Its elements as they were at the start of the journal. The guest cannot reach them. */
  kept: NumericStorage;
  isChanged: boolean;
  readonly pages: PageCache;
  /** The loop that last used it. */
  client: Client;
}

interface Entry {
  readonly residents: readonly Resident[];
  /** Does the same to their `kept` elements. */
  replay(): void;
}

export class Residency {
  /** The least recently used first. */
  private readonly residents = new Map<NumericArray, Resident>();
  private journal: Entry[] = [];
  /** What the journal alone keeps alive. */
  private departedBytes = 0;
  private bytes = 0;

  constructor(
    private readonly driver: Driver,
    private readonly capacity: number,
    /** Is told when the host wants an array and the driver fails. It must call `recover`. */
    private readonly onFailure: (error: unknown, resident: Resident) => void,
  ) {}

  get isEmpty(): boolean {
    return this.residents.size === 0;
  }

  holds(array: NumericArray): boolean {
    return this.residents.has(array);
  }

  /** Brings the arrays to the device. */
  admit(arrays: readonly NumericArray[], client: Client): Resident[] {
    const sizeOf = (some: readonly NumericArray[]): number =>
      some.reduce((sum, array) => sum + byteLengthOf(array), 0);
    if (sizeOf(arrays) > this.capacity) throw new Refusal("its arrays do not fit on the GPU");
    const limit = Math.min(this.capacity, SPARE_BYTES + 2 * sizeOf(arrays));
    const room = limit - sizeOf(arrays.filter((array) => !this.holds(array)));
    this.evict(arrays, () => this.bytes > room || this.residents.size > MAX_ARRAYS);
    if (this.journal.length >= MAX_JOURNAL || this.departedBytes > limit) this.checkpoint();
    return arrays.map((array) => {
      const resident = this.residents.get(array) ?? this.upload(array, arrays, client);
      this.flush(resident);
      resident.client = client;
      this.residents.delete(array);
      this.residents.set(array, resident);
      return resident;
    });
  }

  /** On a full device, it sends all arrays but `inUse` home and tries again. */
  allocate(byteLength: number, inUse: readonly NumericArray[]): bigint {
    const size = Math.max(byteLength, 1);
    try {
      return this.driver.allocate(size);
    } catch (error) {
      if (codeOf(error) !== OUT_OF_MEMORY) throw error;
      this.evict(inUse, () => true);
      return this.driver.allocate(size);
    }
  }

  /** Notes a launch that has succeeded. */
  record(plan: Plan, rows: number, residents: readonly Resident[]): void {
    const written = residents.filter((_, index) => plan.program.arrays[index].isWritten);
    for (const resident of written) resident.isChanged = true;
    const kept = (): NumericStorage[] => residents.map((resident) => resident.kept);
    if (written.length > 0)
      this.journal.push({ residents, replay: () => runHere(plan, kept(), rows) });
  }

  /** Gives every array back without the device's help. */
  recover(): void {
    for (const entry of this.journal) entry.replay();
    this.journal = [];
    for (const resident of this.residents.values()) this.release(resident, resident.kept);
  }

  private upload(array: NumericArray, inUse: readonly NumericArray[], client: Client): Resident {
    const storage = array.storage();
    // Shared storage is only on loan.
    const kept = storage.buffer instanceof SharedArrayBuffer ? storage.slice() : storage;
    const address = this.allocate(kept.byteLength, inUse);
    upload(this.driver, address, kept);
    const pages = new PageCache(array, (start, target) => this.fetch(resident, start, target));
    const resident: Resident = { array, address, kept, isChanged: false, pages, client };
    array.relocate(kept.slice(0, 0), this.remoteFor(resident));
    this.bytes += kept.byteLength;
    return resident;
  }

  private remoteFor(resident: Resident): RemoteElements {
    const { array, pages } = resident;
    /** Gives nothing if the driver fails, after which the array is at home. */
    const attempt = <T>(action: () => T): T | undefined => {
      try {
        return action();
      } catch (error) {
        this.onFailure(error, resident);
      }
    };
    const bringHome = (): void => attempt(() => this.sendHome(resident));
    return {
      get: (index) =>
        (pages.isWorthKeeping ? attempt(() => pages.get(index)) : undefined) ??
        array.storage()[index],
      set(index, value) {
        if (pages.isWorthKeeping) attempt(() => pages.set(index, value));
        else bringHome();
        if (array.remote === undefined) array.elements[index] = value;
      },
      noteExit: () => pages.noteExit(),
      bringHome,
    };
  }

  private fetch(resident: Resident, start: number, target: NumericStorage): void {
    if (!resident.isChanged)
      return target.set(resident.kept.subarray(start, start + target.length));
    const began = performance.now();
    download(this.driver, addressOf(resident, start), target);
    resident.client.onReturn(0, performance.now() - began);
  }

  /** Tells the device what the host has written since the last launch. */
  private flush(resident: Resident): void {
    for (const { start, elements } of resident.pages.patches()) {
      this.journal.push({
        residents: [resident],
        replay: () => resident.kept.set(elements, start),
      });
      this.departedBytes += elements.byteLength;
      resident.isChanged = true;
      upload(this.driver, addressOf(resident, start), elements);
    }
    resident.pages.clear();
  }

  private evict(inUse: readonly NumericArray[], isNeeded: () => boolean): void {
    for (const [array, resident] of this.residents) {
      if (!inUse.includes(array) && isNeeded()) this.sendHome(resident);
    }
  }

  private sendHome(resident: Resident): void {
    const start = performance.now();
    const { kept, isChanged, address } = resident;
    const isInJournal = this.journal.some(({ residents }) => residents.includes(resident));
    this.release(resident, isChanged ? this.download(resident) : isInJournal ? kept.slice() : kept);
    if (isInJournal) this.departedBytes += kept.byteLength;
    if (![...this.residents.values()].some((other) => other.isChanged)) this.checkpoint();
    this.driver.free(address);
    resident.client.onReturn(isChanged ? kept.byteLength : 0, performance.now() - start);
  }

  private release({ array, pages }: Resident, storage: NumericStorage): void {
    for (const { start, elements } of pages.patches()) storage.set(elements, start);
    this.residents.delete(array);
    this.bytes -= storage.byteLength;
    array.relocate(storage);
  }

  /** Starts the journal afresh. Nothing changes until every download has succeeded. */
  private checkpoint(): void {
    const changed = [...this.residents.values()].filter(({ isChanged }) => isChanged);
    changed
      .map((resident) => this.download(resident))
      .forEach((kept, index) => Object.assign(changed[index], { kept, isChanged: false }));
    this.journal = [];
    this.departedBytes = 0;
  }

  private download({ kept, address }: Resident): NumericStorage {
    const storage = newStorageLike(kept, kept.length);
    download(this.driver, address, storage);
    return storage;
  }
}

export function addressOf({ address, kept }: Resident, index: number): bigint {
  return address + BigInt(index * kept.BYTES_PER_ELEMENT);
}
