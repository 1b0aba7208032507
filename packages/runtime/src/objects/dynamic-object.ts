import { NeverInline } from "../speculation/directives";
import type { FieldName, Shape } from "./shape";

/** V8 makes a dictionary of an object that a keyed store grows past about this many properties. */
const KEYED_STORE_LIMIT = 10;

/**
 * A guest object, with keys compared as a `Map` compares them. `undefined` means "absent", so it is
 * no value. These methods are the slow path: nodes use `ReadPropertyNode` and `WritePropertyNode`.
 */
export class DynamicObject<V> {
  [field: FieldName]: V | undefined;
  /** Present once the shape is the dictionary shape. */
  declare private dictionary?: Map<unknown, V>;

  constructor(public shape: Shape) {}

  @NeverInline
  get(key: unknown): V | undefined {
    if (this.dictionary !== undefined) return this.dictionary.get(key);
    const field = this.shape.family.fields.get(key);
    return field === undefined ? undefined : this[field];
  }

  @NeverInline
  set(key: unknown, value: V): void {
    if (this.dictionary !== undefined) {
      this.dictionary.set(key, value);
      return;
    }
    const field = this.shape.family.fields.get(key);
    if (field !== undefined && this[field] !== undefined) {
      this[field] = value;
      return;
    }
    const next = this.shape.withKey(key);
    if (next.isDictionary()) this.becomeDictionary().set(key, value);
    else this.addField(next, field ?? next.family.fieldFor(key), value);
  }

  /** Removes a property, and tells whether there was one. */
  @NeverInline
  delete(key: unknown): boolean {
    if (this.get(key) === undefined) return false;
    return (this.dictionary ?? this.becomeDictionary()).delete(key);
  }

  /** The keys, in the order of their addition. */
  @NeverInline
  keys(): unknown[] {
    return this.dictionary === undefined ? this.shape.keys() : [...this.dictionary.keys()];
  }

  /** For the property nodes. */
  @NeverInline
  addField(next: Shape, field: FieldName, value: V): void {
    if (next.propertyCount <= KEYED_STORE_LIMIT) this[field] = value;
    else Object.defineProperty(this, field, { value, ...ORDINARY_PROPERTY });
    this.shape = next;
  }

  @NeverInline
  private becomeDictionary(): Map<unknown, V> {
    const { family } = this.shape;
    const dictionary = new Map<unknown, V>();
    for (const key of this.shape.keys()) {
      const field = family.fieldFor(key);
      dictionary.set(key, this[field]!);
      this[field] = undefined;
    }
    this.shape = family.dictionary;
    return (this.dictionary = dictionary);
  }
}

const ORDINARY_PROPERTY: PropertyDescriptor = {
  writable: true,
  enumerable: true,
  configurable: true,
};
