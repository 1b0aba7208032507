import { NeverInline } from "../speculation/directives";
import { COMPUTED_KEYS, type Field, type FieldName, type Shape, type ShapeLimits } from "./shape";

/** V8 makes a dictionary of an object that a keyed store grows past about this many properties. */
const KEYED_STORE_LIMIT = 10;

/** Such keys index an array, which V8 keeps dense or sparse as fits. */
export function isIndex(key: unknown): key is number {
  return typeof key === "number" && (key | 0) === key && key >= 0;
}

/**
 * A guest object, with keys compared as a `Map` compares them. `undefined` means "absent", so it is
 * no value. These methods are the slow path: nodes use `ReadPropertyNode` and `WritePropertyNode`.
 */
export class DynamicObject<V> {
  [field: FieldName]: V | number | undefined;
  /** Present once the shape is the dictionary shape. */
  declare private dictionary?: Map<unknown, V>;

  /** For the property nodes: what is at indices. The number of a box is in the second instead. */
  declare values?: (V | undefined)[];
  declare numbers?: (number | undefined)[];

  constructor(public shape: Shape) {}

  @NeverInline
  get(key: unknown): V | undefined {
    if (isIndex(key)) return this.getIndexed(key);
    if (this.dictionary !== undefined) return this.dictionary.get(key);
    const field = this.shape.family.fields.get(key);
    return field === undefined ? undefined : this.getField(field);
  }

  @NeverInline
  set(key: unknown, value: V, limits: ShapeLimits = COMPUTED_KEYS): void {
    if (isIndex(key)) this.setIndexed(key, value);
    else if (this.dictionary !== undefined) this.dictionary.set(key, value);
    else this.setNamed(key, value, limits);
  }

  /** Removes a property, and tells whether there was one. */
  @NeverInline
  delete(key: unknown): boolean {
    if (this.get(key) === undefined) return false;
    if (!isIndex(key)) return (this.dictionary ?? this.becomeDictionary()).delete(key);
    return delete (this.values?.[key] === undefined ? this.numbers! : this.values)[key];
  }

  /** The indices, ascending, and then the other keys in the order of their addition. */
  @NeverInline
  keys(): unknown[] {
    const names = Object.keys({ ...this.values, ...this.numbers });
    return [...names.map(Number), ...(this.dictionary?.keys() ?? this.shape.keys())];
  }

  /** For the property nodes. */
  @NeverInline
  addField(next: Shape, name: FieldName, content: V | number): void {
    if (next.propertyCount <= KEYED_STORE_LIMIT) {
      this[name] = content;
    } else {
      const ordinary = { value: content, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, name, ordinary);
    }
    this.shape = next;
  }

  private box(number: number | undefined): V | undefined {
    return number === undefined ? undefined : (new this.shape.family.numberBox!(number) as V);
  }

  private getField({ name, numberName }: Field): V | undefined {
    const value = this[name] as V | undefined;
    return value !== undefined ? value : this.box(this[numberName] as number | undefined);
  }

  private getIndexed(index: number): V | undefined {
    const value = this.values?.[index];
    return value !== undefined ? value : this.box(this.numbers?.[index]);
  }

  private setIndexed(index: number, value: V): void {
    const { numberBox } = this.shape.family;
    if (numberBox !== undefined && value instanceof numberBox) {
      if (this.values?.[index] !== undefined) delete this.values[index];
      (this.numbers ??= [])[index] = value.value;
    } else {
      if (this.numbers?.[index] !== undefined) delete this.numbers[index];
      (this.values ??= [])[index] = value;
    }
  }

  private setNamed(key: unknown, value: V, limits: ShapeLimits): void {
    const { family } = this.shape;
    let field = family.fields.get(key);
    const isPresent = field !== undefined && this.getField(field) !== undefined;
    const next = isPresent ? this.shape : this.shape.withKey(key, limits);
    if (next === family.dictionary) return void this.becomeDictionary().set(key, value);

    field ??= family.fieldFor(key);
    const isBox = family.numberBox !== undefined && value instanceof family.numberBox;
    const name = isBox ? field.numberName : field.name;
    const content = isBox ? value.value : value;
    if (this[name] !== undefined) return void (this[name] = content);
    if (isPresent) this[isBox ? field.name : field.numberName] = undefined;
    this.addField(next, name, content);
  }

  private becomeDictionary(): Map<unknown, V> {
    const { family } = this.shape;
    const dictionary = new Map<unknown, V>();
    for (const key of this.shape.keys()) {
      const field = family.fieldFor(key);
      dictionary.set(key, this.getField(field)!);
      this[this[field.name] === undefined ? field.numberName : field.name] = undefined;
    }
    this.shape = family.dictionary;
    return (this.dictionary = dictionary);
  }
}
