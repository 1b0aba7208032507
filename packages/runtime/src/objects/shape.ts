/**
 * Shapes: objects that were given the same keys in the same order share one, so an inline cache
 * needs a single comparison to know where a property is.
 *
 * A value lives in a JavaScript property of the object itself, under a generated name. V8's hidden
 * classes then mirror the shapes, and it tracks field types as it does for its own objects. A key
 * has the same name in all shapes of a family, so a site that sees many shapes needs no lookup.
 *
 *     {} --x--> {x: $0} --y--> {x: $0, y: $1}
 *        --y--> {y: $1}
 */
import { NeverInline } from "../speculation/directives";

// An object past one of these limits is being used as a map, and becomes one.
const MAX_PROPERTIES = 64;
const MAX_TRANSITIONS = 256;
const MAX_SHAPES = 20_000;

/** The name of the JavaScript property that holds a guest property. */
export type FieldName = `$${number}`;

/** What all shapes that grew from one empty shape share. */
@NeverInline
export class ShapeFamily {
  readonly fields = new Map<unknown, FieldName>();
  readonly dictionary: Shape = new Shape(this, undefined, undefined);
  size = 0;

  fieldFor(key: unknown): FieldName {
    let field = this.fields.get(key);
    if (field === undefined) {
      // Passing the name through an object interns it, which V8's property caches need.
      field = Object.keys({ [`$${this.fields.size}`]: true })[0] as FieldName;
      this.fields.set(key, field);
    }
    return field;
  }
}

@NeverInline
export class Shape {
  readonly propertyCount: number;
  private transitions: Map<unknown, Shape> | undefined = undefined;

  /** Use `Shape.empty()`. */
  constructor(
    readonly family: ShapeFamily,
    private readonly parent: Shape | undefined,
    private readonly lastKey: unknown,
  ) {
    this.propertyCount = parent === undefined ? 0 : parent.propertyCount + 1;
  }

  /** A shape with no properties. Make one per context, and give it to every new object. */
  static empty(): Shape {
    return new Shape(new ShapeFamily(), undefined, undefined);
  }

  /** The shape of objects that keep their properties in a map. It says nothing about their keys. */
  isDictionary(): boolean {
    return this === this.family.dictionary;
  }

  /** The keys, in the order of their addition. */
  keys(): unknown[] {
    if (this.parent === undefined) return [];
    const keys = this.parent.keys();
    keys.push(this.lastKey);
    return keys;
  }

  /** The shape after adding a key that this one lacks. */
  withKey(key: unknown): Shape {
    const transitions = (this.transitions ??= new Map());
    let next = transitions.get(key);
    if (next !== undefined) return next;
    const isFull =
      this.propertyCount >= MAX_PROPERTIES ||
      transitions.size >= MAX_TRANSITIONS ||
      this.family.size >= MAX_SHAPES;
    if (isFull || this.isDictionary()) return this.family.dictionary;
    this.family.size++;
    transitions.set(key, (next = new Shape(this.family, this, key)));
    return next;
  }
}
