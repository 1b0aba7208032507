/**
 * Shapes: objects that were given the same keys in the same order share one.
 *
 * A value lives in a JavaScript property of the object itself, under a name generated for its key.
 * V8's hidden classes then mirror the shapes, and it caches and types these fields as it does its
 * own. A key has the same name in every shape, so only adding a property needs to look at one.
 *
 *     {} --x--> {x: $0} --y--> {x: $0, y: $2}
 *        --y--> {y: $2}
 */
import { Assumption } from "../speculation/assumption";
import { NeverInline } from "../speculation/directives";
import type { DynamicObject } from "./dynamic-object";

/** The name of the JavaScript property that holds a guest property. */
export type FieldName = `$${number}`;

/** A `@ValueType` that holds one number, as a language's floats may. */
export type NumberBox = new (value: number) => { readonly value: number };

export interface ShapeOptions {
  /** The language's subclass of `DynamicObject`. Naming it reserves room for fields inside them. */
  readonly objects?: abstract new (...args: never[]) => object;
  /** Properties hold the number of such a box, so that storing one allocates nothing. */
  readonly numberBox?: NumberBox;
}

/** An object that would pass one of these limits is being used as a map, and becomes one. */
export interface ShapeLimits {
  /** How many properties may be added under these limits. */
  readonly properties: number;
  readonly transitions: number;
  readonly shapes: number;
}

/** For keys that stand in the program. V8's own limits are about the same. */
export const NAMED_KEYS: ShapeLimits = { properties: 1000, transitions: 1024, shapes: 100_000 };
/** For computed keys, which must not use up the shapes that named ones need. */
export const COMPUTED_KEYS: ShapeLimits = { properties: 12, transitions: 32, shapes: 2000 };

const RESERVED_FIELDS = 4;

/**
 * A name stands for one key in the whole process. The first keys, such as those of a language's
 * libraries, keep theirs in every family, so that a new context finds V8's hidden classes made.
 */
const SHARED_NAMES = new Map<string, FieldName>();
const MAX_SHARED_NAMES = 2000;
const LONGEST_SHARED_KEY = 40;
let nameCount = 0;

function fieldName(key: string, holds: "value" | "number"): FieldName {
  const role = key.length <= LONGEST_SHARED_KEY ? `${holds} ${key}` : undefined;
  const shared = role === undefined ? undefined : SHARED_NAMES.get(role);
  if (shared !== undefined) return shared;
  // Passing the name through an object interns it, which V8's property caches need.
  const name = Object.keys({ [`$${nameCount++}`]: true })[0] as FieldName;
  if (role !== undefined && SHARED_NAMES.size < MAX_SHARED_NAMES) SHARED_NAMES.set(role, name);
  return name;
}

/** Where the property with one key is kept. An object has a value under at most one of the names. */
export class Field {
  readonly name: FieldName;
  /** Holds the number of a box, in a family that has boxes. */
  readonly numberName: FieldName | undefined;
  /** Holds while no object has lost a value under this key. Those of constants are then constants. */
  readonly neverReplaced: Assumption;
  /** While it holds, an object without the field is without the property. */
  readonly neverInDictionary = new Assumption("a key is in no dictionary");
  neverUsed: Assumption | undefined = undefined;
  /** The shapes that add this field to their parent's. */
  readonly addedBy: Shape[] = [];

  constructor(
    readonly key: string,
    private readonly numberBox: NumberBox | undefined,
  ) {
    this.name = fieldName(key, "value");
    this.numberName = numberBox !== undefined ? fieldName(key, "number") : undefined;
    this.neverReplaced = new Assumption(`no property ${key} is replaced`);
  }

  readFrom<V>(object: DynamicObject<V>): V | undefined {
    const value = object[this.name] as V | undefined;
    if (value !== undefined || this.numberName === undefined) return value;
    const number = object[this.numberName] as number | undefined;
    return number === undefined ? undefined : (new this.numberBox!(number) as V);
  }
}

/** What all shapes that grew from one empty shape share. */
@NeverInline
export class ShapeFamily {
  readonly fields = new Map<string, Field>();
  /** The shape of objects that keep their properties in a map. It says nothing about their keys. */
  readonly dictionary: Shape = new Shape(this);
  size = 0;
  private hasHadDictionaries = false;

  /** `sample` is only kept alive. */
  constructor(
    readonly numberBox: NumberBox | undefined,
    readonly sample: object | undefined,
  ) {}

  fieldFor(key: string): Field {
    let field = this.fields.get(key);
    if (field !== undefined) return field;
    this.fields.set(key, (field = new Field(key, this.numberBox)));
    if (this.hasHadDictionaries) field.neverInDictionary.invalidate();
    return field;
  }

  noteInDictionary(key: string): void {
    this.hasHadDictionaries = true;
    const field = this.fields.get(key);
    field?.neverInDictionary.invalidate();
    field?.neverUsed?.invalidate();
  }
}

@NeverInline
export class Shape {
  readonly propertyCount: number;
  private transitions: Map<string, Shape> | undefined = undefined;
  private lacking: Map<Field, Assumption> | undefined = undefined;
  private allFields: readonly Field[] | undefined = undefined;

  /** Use `Shape.empty()`. */
  constructor(
    readonly family: ShapeFamily,
    private readonly parent?: Shape,
    private readonly lastField?: Field,
    private readonly computedCount: number = 0,
  ) {
    this.propertyCount = parent === undefined ? 0 : parent.propertyCount + 1;
  }

  /** A shape with no properties. Make one per context, and give it to every new object. */
  static empty({ objects, numberBox }: ShapeOptions = {}): Shape {
    return new Shape(new ShapeFamily(numberBox, objects && widen(objects)));
  }

  /** Makes it cheaper to find that objects lack a key, as they do a method's. Call it while parsing. */
  declareKey(key: string): void {
    this.family.fieldFor(key);
  }

  /** Holds until an object first gets a key, such as an operator's hook. Ask before the guest runs. */
  assumeUnused(key: string): Assumption {
    return (this.family.fieldFor(key).neverUsed ??= new Assumption(`no object has ${key}`));
  }

  /** In the order of their addition. */
  fields(): readonly Field[] {
    return (this.allFields ??= this.listFields());
  }

  has(field: Field): boolean {
    return this.lastField === field || (this.parent?.has(field) ?? false);
  }

  /** For the compiler: holds while neither this shape nor any that grows from it has the field. */
  assumeLacking(field: Field): Assumption {
    let assumption = this.lacking?.get(field);
    if (assumption !== undefined) return assumption;
    assumption = new Assumption(`some objects never get ${field.key}`);
    (this.lacking ??= new Map()).set(field, assumption);
    if (this.has(field) || field.addedBy.some((shape) => shape.grewFrom(this)))
      assumption.invalidate();
    return assumption;
  }

  private noteAddition(field: Field): void {
    this.lacking?.get(field)?.invalidate();
    this.parent?.noteAddition(field);
  }

  private grewFrom(shape: Shape): boolean {
    return this.parent === shape || (this.parent?.grewFrom(shape) ?? false);
  }

  private listFields(): Field[] {
    const fields = this.parent?.listFields() ?? [];
    if (this.lastField !== undefined) fields.push(this.lastField);
    return fields;
  }

  /** The shape after adding a key that this one lacks. */
  withKey(key: string, limits: ShapeLimits): Shape {
    const { family } = this;
    const transitions = (this.transitions ??= new Map());
    let next = transitions.get(key);
    if (next !== undefined) return next;
    const computedCount = this.computedCount + (limits === NAMED_KEYS ? 0 : 1);
    const isFull =
      this.propertyCount >= NAMED_KEYS.properties ||
      computedCount > limits.properties ||
      transitions.size >= limits.transitions ||
      family.size >= limits.shapes;
    if (isFull) return family.dictionary;
    family.size++;
    const field = family.fieldFor(key);
    field.neverUsed?.invalidate();
    this.noteAddition(field);
    transitions.set(key, (next = new Shape(family, this, field, computedCount)));
    field.addedBy.push(next);
    return next;
  }
}

/**
 * V8 sizes a class's instances by the widest of its first few, and puts further fields in a second
 * allocation. Those few may well be still empty, so show it a wider one.
 */
function widen(objects: NonNullable<ShapeOptions["objects"]>): object {
  let base = objects;
  while (Object.getPrototypeOf(base) !== Function.prototype) base = Object.getPrototypeOf(base);
  const sample: Record<string, unknown> = Reflect.construct(base, [], objects);
  for (let index = 0; index < RESERVED_FIELDS; index++) sample[`reserved${index}`] = undefined;
  return sample;
}
