import { inInterpreter, NeverInline, prepareToStore } from "../speculation/directives";
import { CompilationFinal } from "../speculation/fields";
import { defineField, type DynamicObject } from "./dynamic-object";
import type { Field, FieldName, NumberBox } from "./field";
import { NAMED_KEYS, type Shape } from "./shape";

/**
 * The keys of an object literal. Its objects are made with their final `shape` at once, so the
 * literal needs no inline cache for each key:
 *
 *     const point = new GuestObject(layout.shape);
 *     layout.initialize(point, 0, x);
 *     layout.initialize(point, 1, y);
 */
export class ObjectLayout {
  @CompilationFinal({ dimensions: 1 }) private readonly keys: readonly string[];
  /** There are none if a key is repeated, or if objects with so many keys are dictionaries. */
  @CompilationFinal({ dimensions: 1 }) private readonly fields: readonly Field[];
  @CompilationFinal({ dimensions: 1 }) private readonly spacers: readonly (FieldName | undefined)[];
  private readonly numberBox: NumberBox | undefined;

  /** `steps` are the shapes after each key. */
  private constructor(
    readonly shape: Shape,
    keys: readonly string[],
    steps: readonly Shape[],
  ) {
    this.keys = keys;
    this.fields = shape.fields();
    this.spacers = steps.map(({ spacer }) => spacer);
    this.numberBox = shape.family.numberBox;
  }

  @NeverInline
  static of(emptyShape: Shape, keys: readonly string[]): ObjectLayout {
    if (keys.length > NAMED_KEYS.properties) return new ObjectLayout(emptyShape, keys, []);
    const steps: Shape[] = [];
    let shape = emptyShape;
    for (const key of keys) {
      const next = shape.including(key, NAMED_KEYS);
      if (next === shape || next === shape.family.dictionary)
        return new ObjectLayout(emptyShape, keys, []);
      steps.push((shape = next));
    }
    return (shape.layout ??= new ObjectLayout(shape, keys, steps));
  }

  /** Gives the key at `index` its value. Do so once for each key, in order, before any other use. */
  initialize<V>(object: DynamicObject<V>, index: number, value: V | undefined): void {
    if (this.fields.length === 0) return this.initializeByKey(object, index, value);
    prepareToStore(object, value);
    const { numberBox } = this;
    const field = this.fields[index];
    const spacer = this.spacers[index];
    const isBox = numberBox !== undefined && value instanceof numberBox;
    const name = isBox ? field.numberName! : field.name;
    const content = isBox ? value.value : value;
    if (inInterpreter()) return defineField(object, index + 1, spacer, name, content);
    if (spacer !== undefined) object[spacer] = undefined;
    object[name] = content;
  }

  @NeverInline
  private initializeByKey<V>(object: DynamicObject<V>, index: number, value: V | undefined): void {
    const { keys } = this;
    if (index === 0 && keys.length > NAMED_KEYS.properties) object.moveFieldsToDictionary();
    object.set(keys[index], value, NAMED_KEYS);
  }
}
