import { countEntry, countStorage } from "../allocation/counter";
import { countObject } from "../speculation/allocation";
import { Leaf, NeverInline } from "../speculation/directives";
import { Dictionary } from "./dictionary";
import { adoptIndices, capacityOf, elementAt, isIndex, NO_VALUES, setElement } from "./elements";
import type { FieldName } from "./field";
import type { Float64NumericArray } from "./numeric-array";
import { COMPUTED_KEYS, NAMED_KEYS, type Shape, type ShapeLimits } from "./shape";
import { keyAt, NO_POSITION, positionAfter, valueAt } from "./traversal-node";

/** V8 makes a dictionary of an object that a keyed store grows past about this many properties. */
const KEYED_STORE_LIMIT = 10;
/** An object that becomes a dictionary with this many fields is taken for a namespace. */
const NAMESPACE_SIZE = 24;
/** For each entry, what a dictionary asks of V8 at once as it next grows. */
const BYTES_TO_DOUBLE = 100;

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
  ) {
    countObject();
  }

  @Leaf
  get(key: unknown): V | undefined {
    if (isIndex(key) && key < capacityOf(this)) return elementAt(this, key);
    if (!this.isFieldKey(key)) return this.dictionary?.get(key);
    return this.shape.findField(key)?.readFrom(this);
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
    this.forEach((key) => keys.push(key));
    if (this.dictionary === undefined) return keys;
    return [...keys.filter(isIndex).sort((a, b) => a - b), ...keys.filter((key) => !isIndex(key))];
  }

  /** Goes through the properties, which `visit` may change or remove. */
  @NeverInline
  forEach(visit: (key: unknown, value: V) => void): void {
    const { shape, dictionary } = this;
    for (let at = NO_POSITION; (at = positionAfter(this, shape, dictionary, at)) !== NO_POSITION;)
      visit(keyAt(shape, dictionary, at), valueAt(this, shape, dictionary, at)!);
  }

  /** How many properties it has places for, vacant ones included. */
  @Leaf
  capacity(): number {
    return capacityOf(this) + this.shape.propertyCount + (this.dictionary?.length ?? 0);
  }

  /**
   * For weak keys: lets go of each key that is an object and fails the test. It leaves traversals, but
   * JavaScript's collector has the last word, so whoever still holds the key finds its value again.
   */
  @NeverInline
  releaseKeys(isAlive: (key: object) => boolean): void {
    this.dictionary?.releaseKeys(isAlive);
  }

  /** For the engine. */
  @NeverInline
  addField(next: Shape, name: FieldName, content: V | number | undefined): void {
    if (next !== this.shape) defineField(this, next.propertyCount, next.spacer, name, content);
    else if (name in this) this[name] = content;
    else defineField(this, next.propertyCount, undefined, name, content);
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
    let field = shape.findField(key);
    const isPresent = field !== undefined && field.readFrom(this) !== undefined;
    // A named key gets its field even so. Objects then share a shape, whichever fields are empty.
    if (!isPresent && value === undefined && limits !== NAMED_KEYS) return;
    const next = isPresent ? shape : shape.including(key, limits);
    if (next === family.dictionary) {
      if (value !== undefined) this.moveFieldsToDictionary();
      return this.setInDictionary(key, value);
    }

    field ??= family.fields.findOrAdd(key);
    if (isPresent) field.neverReplaced.invalidate();
    const isBox = family.numberBox !== undefined && value instanceof family.numberBox;
    const name = isBox ? field.numberName! : field.name;
    const content = isBox ? value.value : value;
    if (isPresent && (field.numberName === undefined || this[name] !== undefined))
      return void (this[name] = content);
    this.addField(next, name, content);
    if (isPresent) this[isBox ? field.name : field.numberName!] = undefined;
  }

  private setInDictionary(key: unknown, value: V | undefined): void {
    const { dictionary } = this;
    if (dictionary?.isNamespace && typeof key === "string" && dictionary.get(key) !== undefined)
      this.shape.family.fields.find(key)?.neverReplaced.invalidate();
    if (dictionary?.replace(key, value) || value === undefined) return;
    this.addToDictionary(this.ownDictionary(), key, value);
  }

  /** For the engine. The key must have no place yet. */
  addToDictionary(dictionary: Dictionary<V>, key: unknown, value: V): void {
    countEntry();
    if (typeof key === "string") this.shape.family.fields.noteInDictionary(key);
    dictionary.add(key, value);
    if (!dictionary.isDueForRebuild) return;
    countStorage(dictionary.length * BYTES_TO_DOUBLE, false);
    adoptIndices(this, dictionary);
    dictionary.rebuild();
  }

  /** For the engine. */
  moveFieldsToDictionary(): void {
    const { family, propertyCount } = this.shape;
    const isNamespace = propertyCount >= NAMESPACE_SIZE;
    const pairs: unknown[] = [];
    const names: FieldName[] = [];
    for (const field of this.shape.fields()) {
      const value = field.readFrom(this);
      if (value === undefined) continue;
      if (!isNamespace) family.fields.find(field.key)?.neverReplaced.invalidate();
      family.fields.noteInDictionary(field.key);
      pairs.push(field.key, value);
      names.push(this[field.name] === undefined ? field.numberName! : field.name);
    }
    const dictionary = this.ownDictionary();
    // From here on there is no further call, which could overflow the stack.
    dictionary.putAll(pairs);
    for (let index = 0; index < names.length; index++) this[names[index]] = undefined;
    dictionary.holdsNames = true;
    dictionary.isNamespace = isNamespace;
    this.shape = family.dictionary;
  }
}

/**
 * Adds the JavaScript property for an object's `count`th field.
 * @NeverInline
 */
export function defineField<V>(
  object: DynamicObject<V>,
  count: number,
  spacer: FieldName | undefined,
  name: FieldName,
  content: V | number | undefined,
): void {
  if (spacer !== undefined) define(object, spacer, undefined);
  if (count <= KEYED_STORE_LIMIT) object[name] = content;
  else define(object, name, content);
}

function define(object: object, name: FieldName, value: unknown): void {
  Object.defineProperty(object, name, {
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
}
