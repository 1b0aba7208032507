/**
 * Joining paths that are at the same instruction. A register on which they differ gets a variable,
 * which each path assigns on its way. Boxes of one class, and the elements of one virtual array,
 * are joined part by part.
 *
 *     r2 = Return(t0)   +   r2 = Return(s1)      gives      r2 = Return(t0), and `t0 = s1` on the second
 */
import { exitIfStale } from "../operations/exits";
import { textOf } from "../operations/expressions";
import { typeOf } from "../state/facts";
import type { Path } from "../state/path";
import type { Printing } from "../state/printing";
import { bitsInUse, forEachLive } from "../state/temporaries";
import { elementsIn, type Heap, isArray, isSame, type Value, Virtual } from "../state/values";

/**
 * Whether joining two paths would lose nothing that later branches could fold on. Keeping the
 * others apart is jump threading: a `return` deep in a statement goes straight to the function's end.
 */
export function areAlike(a: Path, b: Path): boolean {
  const live = a.call.method.liveness.before(a.position);
  for (let index = 0; index < live.length; index++) {
    const x = a.registers[live[index]];
    const y = b.registers[live[index]];
    if (isSame(x, y) || (x.tag === "variable" && y.tag === "variable" && x.type === y.type))
      continue;
    if (!areBoxesOfOneClass(x, y)) return false;
  }
  return true;
}

function areBoxesOfOneClass(x: Value, y: Value): boolean {
  return x.tag === "virtual" && y.tag === "virtual" && x.kind === "box" && x.type === y.type;
}

export function merge(printing: Printing, paths: readonly Path[]): Path {
  const merged = paths[0];
  if (paths.length === 1) return merged;
  if (!paths.every((path) => path.mayBeStale))
    for (const path of paths) exitIfStale(printing, path);
  const live = merged.call.method.liveness.before(merged.position);
  const joiner = new Joiner(printing, paths, live);
  const values = live.map((register) => joiner.joinRegister(register));
  const heaps = paths.map((path) => path.heap);
  live.forEach((register, index) => (merged.registers[register] = values[index]));
  if (heaps.some((heap) => heap !== heaps[0])) merged.heap = joiner.joinHeaps();

  for (let index = 1; index < paths.length; index++) {
    const path = paths[index];
    if (path.facts !== merged.facts) merged.facts = merged.call.facts;
    if (path.onStack < merged.onStack) merged.onStack = path.onStack;
    if (path.nodesRun < merged.nodesRun) merged.nodesRun = path.nodesRun;
    if (path.slowPath !== merged.slowPath) merged.slowPath = undefined;
    if (path.transferredIn !== merged.transferredIn) merged.transferredIn = undefined;
    printing.listing.join(merged, path);
  }
  return merged;
}

class Joiner {
  /** The temporaries that hold something on some path, or have been given to a joined value. */
  private inUse: number | undefined = undefined;
  private taken = 0;
  /** The paths' assignments are simultaneous, so only one can write a variable that is in use. */
  private hasReused = false;

  constructor(
    private readonly printing: Printing,
    private readonly paths: readonly Path[],
    private readonly live: readonly number[],
  ) {}

  joinRegister(register: number): Value {
    const { paths } = this;
    const first = paths[0].registers[register];
    if (paths.every((path) => isSame(path.registers[register], first))) return first;
    return this.join(
      paths.map((path) => path.registers[register]),
      register,
    );
  }

  /** Call this once the first path has the joined registers. */
  joinHeaps(): Heap | undefined {
    const { paths, printing } = this;
    const arrays = new Set<Virtual>();
    forEachLive(paths[0], this.live, (value) => isArray(value) && arrays.add(value));
    let heap: Heap | undefined;
    for (const array of arrays) {
      const all = paths.map((path) => elementsIn(path.heap, array));
      let elements = all[0];
      if (all.some((each) => each?.length !== elements?.length)) {
        for (const path of paths) textOf(printing, path, array);
        elements = undefined;
      } else if (all.some((each) => each !== elements)) {
        elements = elements!.map((_, index) => this.join(all.map((each) => each![index])));
      }
      heap = { array, elements, rest: heap };
    }
    return heap;
  }

  /** Given a `register`, the values are all that it holds, so its temporary may be used again. */
  private join(values: readonly Value[], register?: number): Value {
    const { printing, paths, live } = this;
    const first = values[0];
    if (values.every((value) => isSame(value, first))) return first;
    if (values.every((value) => areBoxesOfOneClass(value, first))) {
      const { parts, type } = first as Virtual;
      const joined = parts.map((_, index) =>
        this.join(
          values.map((value) => (value as Virtual).parts[index]),
          parts.length === 1 ? register : undefined,
        ),
      );
      return new Virtual("box", joined, type);
    }

    this.inUse ??= paths.reduce((bits, path) => bits | bitsInUse(path, live), 0);
    let inUse = this.inUse;
    if (register !== undefined && !this.hasReused) {
      this.hasReused = true;
      inUse = paths.reduce((bits, path) => bits | bitsInUse(path, live, register), 0);
    }
    const type = typeOf(paths[0], first);
    const isTyped = values.every((value, index) => typeOf(paths[index], value) === type);
    const joined = printing.temporaries.allocate(inUse | this.taken, isTyped ? type : undefined);
    this.taken |= joined.bit;
    paths.forEach((path, index) => {
      const text = textOf(printing, path, values[index]);
      if (text !== joined.name)
        printing.listing.statement(path, `${joined.name} = ${text};`, joined);
    });
    return joined;
  }
}
