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
import { type Field, type FieldName, FieldTable, type NumberBox, unusedName } from "./field";
import type { ObjectLayout } from "./object-layout";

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

/** For keys that stand in the program. V8's own limit on properties is about the same. */
export const NAMED_KEYS: ShapeLimits = { properties: 1000, transitions: Infinity, shapes: 100_000 };
/** For computed keys, which must not use up the shapes that named ones need. */
export const COMPUTED_KEYS: ShapeLimits = { properties: 12, transitions: 32, shapes: 2000 };

const RESERVED_FIELDS = 4;

/**
 * V8 remembers 1,536 transitions from a hidden class, and after that gives each object a class of its
 * own. So past this many, each further batch of transitions starts with a spacer: an empty property.
 */
const TRANSITIONS_PER_BATCH = 512;

/** What all shapes that grew from one empty shape share. */
@NeverInline
export class ShapeFamily {
  readonly fields: FieldTable;
  /** The shape of objects that keep their properties in a map. It says nothing about their keys. */
  readonly dictionary: Shape = new Shape(this);
  /** The number of shapes that are not detached. */
  size = 0;

  /** `sample` is only kept alive. */
  constructor(
    readonly numberBox: NumberBox | undefined,
    readonly sample: object | undefined,
  ) {
    this.fields = new FieldTable(numberBox);
  }
}

@NeverInline
export class Shape {
  readonly propertyCount: number;
  /** For the engine: what all object literals with this shape's keys share. */
  layout: ObjectLayout | undefined = undefined;
  /** One of its fields has been forgotten. It lasts only as long as the objects that have it. */
  private isDetached: boolean;
  /** Most shapes have one transition, and a map for each would be most of a new context. */
  private firstTransition: Shape | undefined = undefined;
  private otherTransitions: Map<string, Shape> | undefined = undefined;
  private transitionsMade = 0;
  private nextSpacer: FieldName | undefined = undefined;
  private lacking: WeakMap<Field, Assumption> | undefined = undefined;
  private allFields: readonly Field[] | undefined = undefined;

  /** Use `Shape.empty()`. An object gets the `spacer` just before the last field. */
  constructor(
    readonly family: ShapeFamily,
    private readonly parent?: Shape,
    private readonly lastField?: Field,
    private readonly computedCount: number = 0,
    readonly spacer?: FieldName,
  ) {
    this.propertyCount = parent === undefined ? 0 : parent.propertyCount + 1;
    this.isDetached = parent?.isDetached ?? false;
  }

  /** A shape with no properties. Make one per context, and give it to every new object. */
  static empty({ objects, numberBox }: ShapeOptions = {}): Shape {
    return new Shape(new ShapeFamily(numberBox, objects && widen(objects)));
  }

  /** Makes it cheaper to find that objects lack a key, as they do a method's. Call it while parsing. */
  declareKey(key: string): void {
    this.family.fields.findOrAdd(key);
  }

  /** Holds until an object first gets a key, such as an operator's hook. Ask before the guest runs. */
  assumeUnused(key: string): Assumption {
    const field = this.family.fields.findOrAdd(key);
    field.makePermanent();
    return (field.neverUsed ??= new Assumption(`no object has ${key}`));
  }

  /** In the order of their addition. */
  fields(): readonly Field[] {
    return (this.allFields ??= this.listFields());
  }

  /** Where an object of this shape would have the key, if it has it. */
  findField(key: string): Field | undefined {
    return this.family.fields.find(key) ?? (this.isDetached ? this.ownField(key) : undefined);
  }

  has(field: Field): boolean {
    return this.ownField(field.key) !== undefined;
  }

  /** For the compiler: holds while neither this shape nor any that grows from it has the field. */
  assumeLacking(field: Field): Assumption {
    let assumption = this.lacking?.get(field);
    if (assumption !== undefined) return assumption;
    assumption = new Assumption(`some objects never get ${field.key}`);
    if (this.has(field) || this.leadsTo(field.key)) assumption.invalidate();
    (this.lacking ??= new WeakMap()).set(field, assumption);
    return assumption;
  }

  /** This shape if it has the key, or else the one after adding it. */
  including(key: string, limits: ShapeLimits): Shape {
    // Most often the key is added, as it has been before, and then no field need be searched.
    const known = this.transitionBy(key);
    return known ?? (this.ownField(key) !== undefined ? this : this.withKey(key, limits));
  }

  /** The shape after adding a key that this one lacks. */
  withKey(key: string, limits: ShapeLimits): Shape {
    const { family } = this;
    const known = this.transitionBy(key);
    if (known !== undefined) return known;
    const computedCount = this.computedCount + (limits === NAMED_KEYS ? 0 : 1);
    const isFull =
      this.propertyCount >= NAMED_KEYS.properties ||
      computedCount > limits.properties ||
      (this.otherTransitions?.size ?? 0) + 1 >= limits.transitions ||
      family.size >= limits.shapes ||
      (this.isDetached && limits !== NAMED_KEYS);
    if (isFull) return family.dictionary;
    const field = family.fields.findOrAdd(key);
    field.neverUsed?.invalidate();
    this.noteAddition(field);
    if (++this.transitionsMade % TRANSITIONS_PER_BATCH === 0) this.nextSpacer = unusedName();
    const next = new Shape(family, this, field, computedCount, this.nextSpacer);
    if (!next.isDetached) family.size++;
    field.addedBy?.push(next);
    if (this.firstTransition === undefined) this.firstTransition = next;
    else (this.otherTransitions ??= new Map()).set(key, next);
    return next;
  }

  /** For the engine: takes this shape and all that grew from it out of the family's tree. */
  detach(): void {
    const parent = this.parent!;
    if (parent.firstTransition === this) parent.firstTransition = undefined;
    else parent.otherTransitions?.delete(this.lastField!.key);
    const pending: Shape[] = [this];
    for (const shape of pending) {
      if (shape.isDetached) continue;
      shape.isDetached = true;
      this.family.size--;
      for (const next of shape.transitions()) pending.push(next);
    }
  }

  private ownField(key: string): Field | undefined {
    return this.lastField?.key === key ? this.lastField : this.parent?.ownField(key);
  }

  private leadsTo(key: string): boolean {
    return (
      this.transitionBy(key) !== undefined || this.transitions().some((next) => next.leadsTo(key))
    );
  }

  private transitionBy(key: string): Shape | undefined {
    const first = this.firstTransition;
    return first?.lastField!.key === key ? first : this.otherTransitions?.get(key);
  }

  private transitions(): Shape[] {
    const others = this.otherTransitions?.values() ?? [];
    return this.firstTransition === undefined ? [...others] : [this.firstTransition, ...others];
  }

  private noteAddition(field: Field): void {
    this.lacking?.get(field)?.invalidate();
    this.parent?.noteAddition(field);
  }

  private listFields(): Field[] {
    const fields = this.parent?.listFields() ?? [];
    if (this.lastField !== undefined) fields.push(this.lastField);
    return fields;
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
