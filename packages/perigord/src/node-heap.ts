/**
 * Node's heap, as the guard against a guest that allocates without end sees it. V8 ends the process when
 * its old generation is full, or when several collections in a row leave that four fifths full.
 */
import type { HostHeap } from "perigord/runtime/internal";

const MB = 2 ** 20;
/** Shares of the old generation. Past the first, garbage is collected to see whether the second is passed. */
const SUSPECT = 0.8;
const FULL = 0.7;
/** The share of the machine's memory for typed arrays, which lie outside V8's limit. */
const OUTSIDE = 0.75;
const LARGEST_YOUNG_GENERATION = 192 * MB;

export class NodeHeap implements HostHeap {
  private capacities: { readonly inside: number; readonly outside: number } | undefined = undefined;
  private collect: (() => void) | undefined = undefined;

  used(): number {
    return v8().getHeapStatistics().used_heap_size;
  }

  roomAfter(bytes: number): number {
    const room = this.roomWithin(SUSPECT, bytes);
    if (room >= 0) return room;
    (this.collect ??= findCollector())();
    return this.roomWithin(FULL, bytes) < 0 ? -1 : this.roomWithin(SUSPECT, bytes);
  }

  private roomWithin(share: number, bytes: number): number {
    const { used_heap_size, external_memory, heap_size_limit } = v8().getHeapStatistics();
    const { inside, outside } = (this.capacities ??= {
      inside: oldGenerationSize(heap_size_limit),
      outside: OUTSIDE * machineMemory(),
    });
    return Math.min(share * inside - used_heap_size - bytes, outside - external_memory);
  }
}

/** It takes milliseconds to load, which a short program is spared. */
function v8(): typeof import("node:v8") {
  return process.getBuiltinModule("node:v8");
}

/** V8's own figure includes the young generation, which is most of a small heap. */
function oldGenerationSize(limit: number): number {
  const flags = `${process.env.NODE_OPTIONS} ${process.execArgv.join(" ")}`;
  const flag = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1];
  const { resourceLimits } = process.getBuiltinModule("node:worker_threads");
  const chosen = Number(flag ?? resourceLimits.maxOldGenerationSizeMb) * MB;
  return chosen < limit ? chosen : Math.max(limit - LARGEST_YOUNG_GENERATION, 0.75 * limit);
}

function machineMemory(): number {
  return Math.min(
    process.getBuiltinModule("node:os").totalmem(),
    process.constrainedMemory() || Infinity,
  );
}

/** The flag only decides whether new realms get a global `gc`, so it is set for one of them. */
function findCollector(): () => void {
  if (globalThis.gc !== undefined) return globalThis.gc;
  v8().setFlagsFromString("--expose-gc");
  const collect = process.getBuiltinModule("node:vm").runInNewContext("gc") as () => void;
  v8().setFlagsFromString("--no-expose-gc");
  return collect;
}
