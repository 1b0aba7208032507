import type { Operand } from "../../graph/graph";
import type { Class } from "../../graph/types";
import type { IrFunction } from "perigord/ir";
import type { Contents, Heap } from "./heap";
import { UNDEFINED, type Value, type Virtual } from "./values";

/**
 * Makes virtual objects real. An escape does so by emitting code, and an exit by allocating them;
 * `T` is what stands for a real value. Objects are created first and filled afterwards, so cycles
 * need no care: a constructor's arguments are always older than its object.
 */
export abstract class Materializer<T> {
  private readonly built = new Map<Virtual, T>();
  private readonly unfilled: { object: T; key: string | number; value: Value }[] = [];

  constructor(protected readonly heap: Heap) {}

  materialize(value: Value): T {
    const result = this.create(value);
    for (let next = 0; next < this.unfilled.length; next++) {
      const { object, key, value } = this.unfilled[next];
      this.store(object, key, this.create(value));
    }
    this.unfilled.length = 0;
    return result;
  }

  protected abstract operand(operand: Operand): T;
  protected abstract construct(type: Class, args: T[]): T;
  protected abstract choose(type: Class, fields: T[]): T;
  protected abstract literal(keys: readonly string[] | undefined, values: T[]): T;
  protected abstract closure(ir: IrFunction, captured: T[]): T;
  protected abstract store(object: T, key: string | number, value: T): void;
  protected created(_object: Virtual, _real: T): void {}

  private create(value: Value): T {
    if (value.tag === "box") {
      const fields = this.createAll(value.fields);
      const { class: type, boxed } = value.layout;
      return boxed === undefined ? this.construct(type, fields) : this.choose(type, fields);
    }
    if (value.tag !== "virtual") return this.operand(value);
    if (this.built.has(value)) return this.built.get(value)!;
    const contents = this.heap.read(value);
    if (contents.real !== undefined) return this.operand(contents.real);
    const real = this.createObject(value, contents);
    this.built.set(value, real);
    this.created(value, real);
    return real;
  }

  private createAll(values: readonly Value[]): T[] {
    return values.map((value) => this.create(value));
  }

  private createObject({ origin, initial }: Virtual, { keys, values }: Contents): T {
    let given = initial;
    let object: T;
    if (origin.kind === "closure") return this.closure(origin.ir, this.createAll(origin.args));
    if (origin.kind === "new") object = this.construct(origin.class, this.createAll(origin.args));
    else if (origin.kind === "borrowed") object = this.operand(origin.object);
    else {
      const early = values.map((value) => (holdsVirtual(value) ? UNDEFINED : value));
      object = this.literal(keys, this.createAll(early));
      given = early;
    }
    values.forEach((value, index) => {
      if (value !== given[index]) this.unfilled.push({ object, key: keyAt(keys, index), value });
    });
    return object;
  }
}

function keyAt(keys: readonly string[] | undefined, index: number): string | number {
  const key = keys?.[index] ?? String(index);
  return String(Number(key) >>> 0) === key ? Number(key) : key;
}

function holdsVirtual(value: Value): boolean {
  return value.tag === "virtual" || (value.tag === "box" && value.fields.some(holdsVirtual));
}
