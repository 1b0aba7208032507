import { Node } from "../nodes/node";
import {
  ExplodeLoop,
  inInterpreter,
  transferToInterpreterAndInvalidate,
} from "../speculation/directives";
import { CompilationFinal } from "../speculation/fields";
import type { DynamicObject } from "./dynamic-object";
import type { FieldName, Shape } from "./shape";

/** As many as V8 keeps at one site: past that, its loads of `shape` would be slow themselves. */
const CACHE_LIMIT = 4;

export class PropertyCacheEntry {
  constructor(
    readonly key: unknown,
    readonly shape: Shape,
    /** Where the value is; `undefined` when a read finds nothing. */
    readonly field: FieldName | undefined,
    /** The shape after a write. */
    readonly newShape: Shape,
    readonly next: PropertyCacheEntry | undefined,
  ) {}
}

/** An inline cache, by key and shape. */
export abstract class PropertyNode extends Node {
  @CompilationFinal protected cache: PropertyCacheEntry | undefined = undefined;
  @CompilationFinal protected isGeneric = false;
  private entryCount = 0;

  /** Caches an access that missed, or gives up caching. */
  protected learn(key: unknown, shape: Shape, field: FieldName | undefined, newShape: Shape): void {
    this.isGeneric = newShape.isDictionary() || ++this.entryCount > CACHE_LIMIT;
    this.cache = this.isGeneric
      ? undefined
      : new PropertyCacheEntry(key, shape, field, newShape, this.cache);
    this.reportRewrite(this.isGeneric ? "generic" : `caches shape ${this.entryCount}`);
  }
}

export class ReadPropertyNode<V> extends PropertyNode {
  /** The value of the property, or `undefined` if the object has none. */
  @ExplodeLoop
  read(object: DynamicObject<V>, key: unknown): V | undefined {
    for (let entry = this.cache; entry !== undefined; entry = entry.next) {
      if (key === entry.key && object.shape === entry.shape) {
        return entry.field === undefined ? undefined : object[entry.field];
      }
    }
    if (this.isGeneric) return object.get(key);
    transferToInterpreterAndInvalidate();
    const { shape } = object;
    const value = object.get(key);
    this.learn(key, shape, value === undefined ? undefined : shape.family.fields.get(key), shape);
    return value;
  }
}

export class WritePropertyNode<V> extends PropertyNode {
  @ExplodeLoop
  write(object: DynamicObject<V>, key: unknown, value: V): void {
    for (let entry = this.cache; entry !== undefined; entry = entry.next) {
      if (key !== entry.key || object.shape !== entry.shape) continue;
      if (entry.newShape === entry.shape) {
        object[entry.field!] = value;
      } else if (inInterpreter()) {
        object.addField(entry.newShape, entry.field!, value);
      } else {
        object[entry.field!] = value;
        object.shape = entry.newShape;
      }
      return;
    }
    if (this.isGeneric) return object.set(key, value);
    transferToInterpreterAndInvalidate();
    const { shape } = object;
    object.set(key, value);
    this.learn(key, shape, shape.family.fields.get(key), object.shape);
  }
}
