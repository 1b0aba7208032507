import type { Operand } from "../../graph/graph";
import type { Value, Virtual } from "./values";

/** What a virtual object holds at one point of the program. */
export class Contents {
  /** The heap that may change this in place. */
  owner: object | undefined = undefined;

  constructor(
    /** The names of the values; `undefined` for an array. */
    public keys: readonly string[] | undefined,
    readonly values: Value[],
    /** Once the object has escaped: the real one. The contents are then empty. */
    readonly real: Operand | undefined = undefined,
  ) {}

  static escaped(real: Operand): Contents {
    return new Contents(undefined, [], real);
  }

  hasSameKeys({ keys, values }: Contents): boolean {
    if (values.length !== this.values.length) return false;
    return keys === this.keys || keys!.every((key, index) => key === this.keys![index]);
  }
}

/** The virtual objects of one path. Forks share everything until one of them writes. */
export class Heap {
  private token: object = {};
  private ownsMap = false;
  private sizeAfterSweep = 0;

  constructor(private objects: Map<Virtual, Contents> = new Map()) {}

  fork(): Heap {
    this.token = {};
    this.ownsMap = false;
    const fork = new Heap(this.objects);
    fork.sizeAfterSweep = this.sizeAfterSweep;
    return fork;
  }

  has(object: Virtual): boolean {
    return this.objects.has(object);
  }

  read(object: Virtual): Contents {
    return this.objects.get(object)!;
  }

  /** The object's contents, to change in place. */
  edit(object: Virtual): Contents {
    const contents = this.read(object);
    if (contents.owner === this.token) return contents;
    const copy = new Contents(contents.keys, contents.values.slice());
    this.put(object, copy);
    return copy;
  }

  put(object: Virtual, contents: Contents): void {
    if (!this.ownsMap) this.objects = new Map(this.objects);
    this.ownsMap = true;
    contents.owner = this.token;
    this.objects.set(object, contents);
  }

  /** The objects that `roots` lead to. */
  reachableFrom(roots: readonly Value[]): Set<Virtual> {
    const found = new Set<Virtual>();
    const visit = (value: Value): void => {
      if (value.tag === "box") value.fields.forEach(visit);
      else if (value.tag === "virtual") found.add(value);
    };
    roots.forEach(visit);
    for (const object of found) {
      const { values, real } = this.read(object);
      values.forEach(visit);
      if (real === undefined && "args" in object.origin) object.origin.args.forEach(visit);
    }
    return found;
  }

  /** Whether enough garbage may have piled up, such as the frames of finished calls. */
  get needsSweep(): boolean {
    return this.objects.size > 2 * this.sizeAfterSweep + 12;
  }

  sweep(roots: readonly Value[]): void {
    const kept = new Map<Virtual, Contents>();
    for (const object of this.reachableFrom(roots)) kept.set(object, this.read(object));
    this.objects = kept;
    this.ownsMap = true;
    this.sizeAfterSweep = kept.size;
  }
}
