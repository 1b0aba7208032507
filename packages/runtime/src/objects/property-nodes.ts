/**
 * Inline caches for properties. A site caches the field of each key that it meets, and which cases
 * of an access have occurred. Compiled, `o.x` is then one load that V8 caches by hidden class:
 *
 *     const v5 = v4.$0;
 *     if (v5 === undefined) return exit(...);
 */
import { Node } from "../nodes/node";
import {
  ExplodeLoop,
  inInterpreter,
  NeverInline,
  transferToInterpreterAndInvalidate,
} from "../speculation/directives";
import { CompilationFinal } from "../speculation/fields";
import { type DynamicObject, isIndex } from "./dynamic-object";
import {
  type Field,
  type FieldName,
  NAMED_KEYS,
  type NumberBox,
  type Shape,
  type ShapeFamily,
} from "./shape";

const MAX_KEYS = 2;
/** As many as V8 keeps at one site: past that, its loads of `shape` would be slow themselves. */
const MAX_SHAPES = 4;

/** How many accesses of a key the interpreter looks at, to count the shapes that come by. */
const SAMPLES = 200;

/** Tells the compiler that V8 will not cache the hidden classes of this object. */
export function noteManyShapes(_object: object): void {}

/** A write that adds its key to objects of one shape. */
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
  @CompilationFinal sawValue = false;
  @CompilationFinal sawNumber = false;
  /** A write found the property in place. */
  @CompilationFinal sawUpdate = false;
  @CompilationFinal additions: Addition | undefined = undefined;
  /** Something that needs the object's own methods, such as an absent key or a dictionary. */
  @CompilationFinal sawOther = false;
  @CompilationFinal sawManyShapes = false;
  samplesLeft = SAMPLES;
  private shapes: Shape[] | undefined = undefined;

  constructor(
    readonly key: unknown,
    readonly family: ShapeFamily,
    readonly next: KeyCache | undefined,
  ) {
    this.field = family.fieldFor(key);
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
  @CompilationFinal protected sawIndex = false;
  /** Set once a box has been read or written at an index here. */
  @CompilationFinal protected indexBox: NumberBox | undefined = undefined;
  @CompilationFinal protected sawOtherIndexCase = false;
  @CompilationFinal protected caches: KeyCache | undefined = undefined;
  /** The site has met too many keys to cache them. */
  @CompilationFinal protected isGeneric = false;

  /** Notes a key that missed. Gives its cache, if it is to have one. */
  @NeverInline
  protected learnKey({ shape }: DynamicObject<unknown>, key: unknown): KeyCache | undefined {
    let count = 0;
    for (let cache = this.caches; cache !== undefined; cache = cache.next, count++) {
      if (cache.key === key) return cache;
    }
    if (count < MAX_KEYS) return (this.caches = new KeyCache(key, shape.family, this.caches));
    [this.isGeneric, this.caches] = [true, undefined];
    return undefined;
  }

  /** Notes an access by index that missed, in which a box or else another value took part. */
  @NeverInline
  protected learnIndex({ shape }: DynamicObject<unknown>, value: unknown): void {
    const { numberBox } = shape.family;
    const isBox = numberBox !== undefined && value instanceof numberBox;
    if (isBox ? this.indexBox !== undefined : this.sawIndex) this.sawOtherIndexCase = true;
    else if (isBox) this.indexBox = numberBox;
    else this.sawIndex = true;
    this.reportMiss();
  }

  @NeverInline
  protected reportMiss(): void {
    this.reportRewrite(this.isGeneric ? "generic" : "caches another case");
  }
}

export class ReadPropertyNode<V> extends PropertyNode {
  /** The value of the property, or `undefined` if the object has none. */
  @ExplodeLoop
  read(object: DynamicObject<V>, key: unknown): V | undefined {
    for (let cache = this.caches; cache !== undefined; cache = cache.next) {
      if (key !== cache.key) continue;
      if (inInterpreter() && cache.samplesLeft > 0) cache.sample(object.shape);
      if (cache.sawManyShapes) noteManyShapes(object);
      if (cache.sawValue) {
        const value = object[cache.field.name];
        if (value !== undefined) return value as V;
      }
      if (cache.sawNumber) {
        const number = object[cache.field.numberName];
        if (number !== undefined) return new cache.numberBox!(number as number) as V;
      }
      if (cache.sawOther) return object.get(key);
    }
    if (isIndex(key)) return this.readIndex(object, key);
    if (this.isGeneric) return object.get(key);
    transferToInterpreterAndInvalidate();
    this.learn(object, key);
    return object.get(key);
  }

  private readIndex(object: DynamicObject<V>, index: number): V | undefined {
    if (this.indexBox !== undefined && object.numbers !== undefined) {
      const number = object.numbers[index];
      if (number !== undefined) return new this.indexBox(number) as V;
    }
    if (this.sawIndex && object.values !== undefined) {
      const value = object.values[index];
      if (value !== undefined) return value;
    }
    if (!this.sawOtherIndexCase) {
      transferToInterpreterAndInvalidate();
      this.learnIndex(object, object.get(index));
    }
    return object.get(index);
  }

  @NeverInline
  private learn(object: DynamicObject<V>, key: unknown): void {
    const cache = this.learnKey(object, key);
    if (cache !== undefined) {
      if (object[cache.field.name] !== undefined) cache.sawValue = true;
      else if (object[cache.field.numberName] !== undefined) cache.sawNumber = true;
      else cache.sawOther = true;
    }
    this.reportMiss();
  }
}

export class WritePropertyNode<V> extends PropertyNode {
  @ExplodeLoop
  write(object: DynamicObject<V>, key: unknown, value: V): void {
    for (let cache = this.caches; cache !== undefined; cache = cache.next) {
      if (key !== cache.key) continue;
      const { field, numberBox } = cache;
      // A box is also a value like any other, so code that has met none need not look for one.
      const opensBoxes = numberBox !== undefined && (cache.sawNumber || inInterpreter());
      if (opensBoxes && value instanceof numberBox) {
        if (cache.sawNumber && this.store(object, cache, field.numberName, value.value)) return;
      } else if (cache.sawValue && this.store(object, cache, field.name, value)) {
        return;
      }
      if (cache.sawOther) return object.set(key, value, NAMED_KEYS);
    }
    if (isIndex(key)) return this.writeIndex(object, key, value);
    if (this.isGeneric) return object.set(key, value);
    transferToInterpreterAndInvalidate();
    this.learnAndWrite(object, key, value);
  }

  private writeIndex(object: DynamicObject<V>, index: number, value: V): void {
    const box = inInterpreter() ? object.shape.family.numberBox : this.indexBox;
    if (box !== undefined && value instanceof box) {
      if (this.indexBox !== undefined && isVacant(object.values, index)) {
        (object.numbers ??= [])[index] = value.value;
        return;
      }
    } else if (this.sawIndex && isVacant(object.numbers, index)) {
      (object.values ??= [])[index] = value;
      return;
    }
    if (!this.sawOtherIndexCase) {
      transferToInterpreterAndInvalidate();
      this.learnIndex(object, value);
    }
    object.set(index, value);
  }

  /** Tells whether the case was cached. */
  @ExplodeLoop
  private store(
    object: DynamicObject<V>,
    cache: KeyCache,
    name: FieldName,
    content: V | number,
  ): boolean {
    if (cache.sawUpdate && object[name] !== undefined) {
      object[name] = content;
      return true;
    }
    for (let addition = cache.additions; addition !== undefined; addition = addition.next) {
      if (object.shape !== addition.before) continue;
      if (inInterpreter()) {
        object.addField(addition.after, name, content);
      } else {
        object[name] = content;
        object.shape = addition.after;
      }
      return true;
    }
    return false;
  }

  @NeverInline
  private learnAndWrite(object: DynamicObject<V>, key: unknown, value: V): void {
    const cache = this.learnKey(object, key);
    this.reportMiss();
    if (cache === undefined) return object.set(key, value);

    const { field, numberBox, family } = cache;
    const isNumber = numberBox !== undefined && value instanceof numberBox;
    const isUpdate = object[isNumber ? field.numberName : field.name] !== undefined;
    const before = object.shape;
    object.set(key, value, NAMED_KEYS);
    const after = object.shape;
    const isAddition = after !== before && after.family === family && after !== family.dictionary;

    if (isNumber) cache.sawNumber = true;
    else cache.sawValue = true;
    if (isUpdate) cache.sawUpdate = true;
    else if (isAddition) cache.addAddition(before, after);
    else cache.sawOther = true;
  }
}

function isVacant(array: readonly unknown[] | undefined, index: number): boolean {
  return array === undefined || array[index] === undefined;
}
