/**
 * Inline caches for properties. A site caches the field of each key that it meets, and which cases
 * of an access have occurred. Compiled, `o.x` is then one load that V8 caches by hidden class:
 *
 *     const v5 = v4.$0;
 *     if (v5 === undefined) return exit(...);
 */
import { Node } from "../nodes/node";
import { NeverInline } from "../speculation/directives";
import { Monotonic } from "../speculation/fields";
import type { Dictionary } from "./dictionary";
import type { DynamicObject } from "./dynamic-object";
import type { Field, NumberBox } from "./field";
import type { Shape, ShapeFamily } from "./shape";

const MAX_KEYS = 2;
/** As many as V8 keeps at one site: past that, its loads of `shape` would be slow themselves. */
const MAX_SHAPES = 4;
/** How many accesses of a key the interpreter looks at, to count the shapes that come by. */
const SAMPLES = 200;

/** Tells the compiler that V8 will not cache the hidden classes of this object. */
export function noteManyShapes(_object: object): void {}

/** True in compiled code that knows the object, as it may a class, and that it lacks the field. */
export function isKnownToLack(_object: DynamicObject<unknown>, _field: Field): boolean {
  return false;
}

/** In compiled code that knows the object, and its namespace has the key: the value there. */
export function knownEntry<V>(_object: DynamicObject<V>, _field: Field): V | undefined {
  return undefined;
}

/** A write that gives its key a value in objects of one shape. */
export class Addition {
  constructor(
    readonly before: Shape,
    readonly after: Shape,
    readonly next: Addition | undefined,
  ) {}
}

export class KeyCache {
  readonly field: Field;
  readonly numberBox: NumberBox | undefined;
  @Monotonic sawValue = false;
  @Monotonic sawNumber = false;
  /** A read found nothing. */
  @Monotonic sawAbsence = false;
  /** A write found the property in place. */
  @Monotonic sawUpdate = false;
  @Monotonic additions: Addition | undefined = undefined;
  /** Something that needs the object's own methods, such as a dictionary. */
  @Monotonic sawOther = false;
  @Monotonic sawManyShapes = false;
  samplesLeft = SAMPLES;
  private shapes: Shape[] | undefined = undefined;

  constructor(
    readonly key: string,
    readonly family: ShapeFamily,
    readonly next: KeyCache | undefined,
  ) {
    this.field = family.fields.findOrAdd(key);
    this.numberBox = family.numberBox;
  }

  @NeverInline
  sample(shape: Shape): void {
    const shapes = (this.shapes ??= []);
    this.sawManyShapes = !shapes.includes(shape) && shapes.push(shape) > MAX_SHAPES;
    this.samplesLeft = this.sawManyShapes ? 0 : this.samplesLeft - 1;
  }

  @NeverInline
  addAddition(before: Shape, after: Shape): void {
    let count = 0;
    for (let known = this.additions; known !== undefined; known = known.next, count++) {
      if (known.before === before) return;
    }
    if (count < MAX_SHAPES) this.additions = new Addition(before, after, this.additions);
    else this.sawOther = true;
  }
}

export abstract class PropertyNode extends Node {
  @Monotonic protected caches: KeyCache | undefined = undefined;
  /** The site has met keys that it cannot cache. */
  @Monotonic protected isGeneric = false;
  /** The cases of an access by index. */
  @Monotonic protected sawValues = false;
  @Monotonic protected sawNumbers = false;
  @Monotonic protected sawOtherIndex = false;
  @Monotonic protected numberBox: NumberBox | undefined = undefined;

  /** Notes a key that missed. Gives its cache, if it is to have one. */
  @NeverInline
  protected learnKey({ shape }: DynamicObject<unknown>, key: unknown): KeyCache | undefined {
    let count = 0;
    for (let cache = this.caches; cache !== undefined; cache = cache.next, count++) {
      if (cache.key !== key) continue;
      if (!cache.field.isForgotten()) return cache;
      const renewed = new KeyCache(cache.key, shape.family, undefined);
      renewed.field.makePermanent();
      return (this.caches = renewed);
    }
    if (count < MAX_KEYS && typeof key === "string") {
      return (this.caches = new KeyCache(key, shape.family, this.caches));
    }
    [this.isGeneric, this.caches] = [true, undefined];
    return undefined;
  }

  @NeverInline
  protected learnNumbers({ shape }: DynamicObject<unknown>): void {
    this.sawNumbers = true;
    this.numberBox = shape.family.numberBox;
  }

  @NeverInline
  protected reportMiss(): void {
    if (this.isGeneric) this.reportNewCase(() => "generic", "generic");
    else this.reportNewCase(() => "caches another case");
  }
}

/** The object's dictionary, if that is where a key other than an index belongs. */
export function dictionaryFor<V>(
  object: DynamicObject<V>,
  key: unknown,
): Dictionary<V> | undefined {
  const { dictionary } = object;
  if (dictionary === undefined) return undefined;
  return dictionary.holdsNames === true || typeof key !== "string" ? dictionary : undefined;
}
