import { readStable } from "../speculation/assumption";
import {
  inInterpreter,
  prepareToStore,
  transferToInterpreterAndInvalidate,
} from "../speculation/directives";
import { Monotonic } from "../speculation/fields";
import type { DynamicObject } from "./dynamic-object";
import type { Field } from "./field";
import type { Shape } from "./shape";

/**
 * The commonest case of `object.name`, with no cache to fill: the object has the property. A site
 * tries this first, and leaves all other cases to a node that then may never need to specialize.
 * Keep it in a `readonly` field. Compiled, `peek` is one load, with no test of the object's class.
 */
export class NamedProperty<V> {
  private readonly field: Field;
  /** Compiled code does not look where nothing has ever been found, as for a method. */
  @Monotonic private wasFound = false;

  constructor(
    emptyShape: Shape,
    readonly key: string,
  ) {
    this.field = emptyShape.family.fields.findOrAdd(key);
  }

  /**
   * The property's value, or `undefined` if it takes more than a load to tell. `holder` may be any
   * primitive, or any object that the language has made itself.
   */
  peek(holder: unknown): V | undefined {
    if (!(inInterpreter() || this.wasFound) || holder == null) return undefined;
    const { name, neverReplaced } = this.field;
    const value = readStable(holder as DynamicObject<V>, name, neverReplaced) as V | undefined;
    if (inInterpreter() && value !== undefined) this.wasFound = true;
    return value;
  }

  /** Stores `value` if `peek` would find an older one, and tells whether it has. */
  replace(holder: unknown, value: V | undefined): boolean {
    const { field } = this;
    if (!(inInterpreter() || this.wasFound) || holder == null || field.isForgotten()) return false;
    const object = holder as DynamicObject<V>;
    prepareToStore(object, value);
    if (object[field.name] === undefined) return false;
    if (field.neverReplaced.isValid()) {
      transferToInterpreterAndInvalidate();
      field.neverReplaced.invalidate();
    }
    if (inInterpreter()) this.wasFound = true;
    object[field.name] = value;
    return true;
  }
}
