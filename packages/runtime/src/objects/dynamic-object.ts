import { Leaf, NeverInline } from "../speculation/directives";
import { Dictionary } from "./dictionary";
import { adoptIndices, capacityOf, elementAt, isIndex, NO_VALUES, setElement } from "./elements";
import type { Float64NumericArray } from "./numeric-array";
import { COMPUTED_KEYS, type FieldName, NAMED_KEYS, type Shape, type ShapeLimits } from "./shape";
import { keyAt, NO_POSITION, positionAfter } from "./traversal-node";

/** V8 makes a dictionary of an object that a keyed store grows past about this many properties. */
const KEYED_STORE_LIMIT = 10;

/**
 * A guest object, with keys compared as a `Map` compares them. `undefined` means "absent", so
 * storing it removes a property. These methods are the slow path: nodes use the property nodes.
 */
export class DynamicObject<V> {
  [field: FieldName]: V | number | undefined;
  /** For the engine, as are the next two. */
  declare numbers?: Float64NumericArray;
  declare dictionary?: Dictionary<V>;

  /** The object takes over `values`, as what is at its first indices. */
  constructor(
    public shape: Shape,
    public values: (V | undefined)[] = NO_VALUES,
  ) {}

  @Leaf
  get(key: unknown): V | undefined {
    if (isIndex(key) && key < capacityOf(this)) return elementAt(this, key);
    if (!this.isFieldKey(key)) return this.dictionary?.get(key);
    return this.shape.family.fields.get(key)?.readFrom(this);
  }

  /** Pass `NAMED_KEYS` for a key that programs will name, as a library's are. */
  @NeverInline
  set(key: unknown, value: V | undefined, limits: ShapeLimits = COMPUTED_KEYS): void {
    if (this.isFieldKey(key)) return this.setField(this.shape, key, value, limits);
    // Changing a property must not move any, or a traversal would miss them.
    const mayBeElement =
      isIndex(key) && (key < capacityOf(this) || this.dictionary?.get(key) === undefined);
    if (!mayBeElement || !setElement(this, key, value)) this.setInDictionary(key, value);
  }

  /** Removes a property, and tells whether there was one. */
  @NeverInline
  delete(key: unknown): boolean {
    if (this.get(key) === undefined) return false;
    this.set(key, undefined);
    return true;
  }

  /** The indices, ascending, and then the other keys, strings in the order of their addition. */
  @NeverInline
  keys(): unknown[] {
    const keys: unknown[] = [];
    const { shape, dictionary } = this;
    for (let at = NO_POSITION; (at = positionAfter(this, shape, dictionary, at)) !== NO_POSITION;) {
      keys.push(keyAt(shape, dictionary, at));
    }
    return [...keys.filter(isIndex).sort((a, b) => a - b), ...keys.filter((key) => !isIndex(key))];
  }

  /** For the engine. */
  @NeverInline
  addField(next: Shape, name: FieldName, content: V | number | undefined): void {
    if (next.propertyCount <= KEYED_STORE_LIMIT || (next === this.shape && name in this)) {
      this[name] = content;
    } else {
      const ordinary = { value: content, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, name, ordinary);
    }
    this.shape = next;
  }

  /** For the engine. */
  ownDictionary(): Dictionary<V> {
    return (this.dictionary ??= new Dictionary());
  }

  private isFieldKey(key: unknown): key is string {
    return typeof key === "string" && this.dictionary?.holdsNames !== true;
  }

  /** For the engine. The object must have this shape, which is not that of dictionaries. */
  @NeverInline
  setField(shape: Shape, key: string, value: V | undefined, limits: ShapeLimits): void {
    const { family } = shape;
    let field = family.fields.get(key);
    const isPresent = field !== undefined && field.readFrom(this) !== undefined;
    // A named key gets its field even so. Objects then share a shape, whichever fields are empty.
    if (!isPresent && value === undefined && limits !== NAMED_KEYS) return;
    const hasField = isPresent || (field !== undefined && shape.has(field));
    const next = hasField ? shape : shape.withKey(key, limits);
    if (next === family.dictionary) {
      if (value !== undefined) this.moveFieldsToDictionary();
      return this.setInDictionary(key, value);
    }

    field ??= family.fieldFor(key);
    if (isPresent) field.neverReplaced.invalidate();
    const isBox = family.numberBox !== undefined && value instanceof family.numberBox;
    const name = isBox ? field.numberName! : field.name;
    const content = isBox ? value.value : value;
    if (isPresent && (field.numberName === undefined || this[name] !== undefined))
      return void (this[name] = content);
    if (isPresent) this[isBox ? field.name : field.numberName!] = undefined;
    this.addField(next, name, content);
  }

  private setInDictionary(key: unknown, value: V | undefined): void {
    if (this.dictionary?.replace(key, value) || value === undefined) return;
    this.addToDictionary(this.ownDictionary(), key, value);
  }

  /** For the engine. The key must have no place yet. */
  addToDictionary(dictionary: Dictionary<V>, key: unknown, value: V): void {
    if (typeof key === "string") this.shape.family.noteInDictionary(key);
    dictionary.add(key, value);
    if (!dictionary.isDueForRebuild) return;
    adoptIndices(this, dictionary);
    dictionary.rebuild();
  }

  private moveFieldsToDictionary(): void {
    const dictionary = this.ownDictionary();
    for (const field of this.shape.fields()) {
      const value = field.readFrom(this);
      if (value === undefined) continue;
      field.neverReplaced.invalidate();
      this.shape.family.noteInDictionary(field.key);
      dictionary.add(field.key, value);
      this[this[field.name] === undefined ? field.numberName! : field.name] = undefined;
    }
    dictionary.holdsNames = true;
    this.shape = this.shape.family.dictionary;
  }
}
