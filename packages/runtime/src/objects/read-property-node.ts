import { readStable } from "../speculation/assumption";
import {
  ExplodeLoop,
  inInterpreter,
  NeverInline,
  transferToInterpreterAndInvalidate,
} from "../speculation/directives";
import { Monotonic } from "../speculation/fields";
import { lookUp } from "./dictionary";
import type { DynamicObject } from "./dynamic-object";
import { capacityOf, isIndex } from "./elements";
import type { Field } from "./field";
import {
  dictionaryFor,
  isKnownToLack,
  type KeyCache,
  knownEntry,
  noteManyShapes,
  PropertyNode,
} from "./property-node";
import type { Shape } from "./shape";

export class ReadPropertyNode<V> extends PropertyNode {
  /** An index was in neither array. */
  @Monotonic private sawAbsentIndex = false;

  /** The value of the property, or `undefined` if the object has none. */
  @ExplodeLoop
  read(object: DynamicObject<V>, key: unknown): V | undefined {
    for (let cache = this.caches; cache !== undefined; cache = cache.next) {
      if (key === cache.key && !cache.field.isForgotten()) return this.readField(object, cache);
    }
    if (isIndex(key)) return this.readIndex(object, key);
    if (this.isGeneric) return this.readAnywhere(object, key);
    transferToInterpreterAndInvalidate();
    return this.learn(object, key);
  }

  private readField(object: DynamicObject<V>, cache: KeyCache): V | undefined {
    const { field } = cache;
    if (inInterpreter() && cache.samplesLeft > 0) cache.sample(object.shape);
    if (cache.sawAbsence && isKnownToLack(object, field)) return undefined;
    const entry = cache.sawOther ? knownEntry(object, field) : undefined;
    if (entry !== undefined) return entry;
    if (cache.sawManyShapes) noteManyShapes(object);
    const value = readStable(object, field.name, field.neverReplaced);
    if (cache.sawValue && value !== undefined) return value as V;
    if (cache.sawNumber) {
      const number = object[field.numberName!];
      if (number !== undefined) return new cache.numberBox!(number as number) as V;
    }
    if (cache.sawAbsence && value === undefined && isNowhereElse(object, field)) return undefined;
    if (cache.sawOther) return this.readAnywhere(object, cache.key);
    transferToInterpreterAndInvalidate();
    return this.learn(object, cache.key);
  }

  private readAnywhere(object: DynamicObject<V>, key: unknown): V | undefined {
    const dictionary = dictionaryFor(object, key);
    return dictionary === undefined
      ? readByKey(object, object.shape, key)
      : lookUp(dictionary, key);
  }

  private readIndex(object: DynamicObject<V>, index: number): V | undefined {
    if (this.sawNumbers) {
      const { numbers } = object;
      if (numbers !== undefined && numbers.has(index)) {
        const number = numbers.get(index);
        const box = this.numberBox;
        if (!Number.isNaN(number)) return (box === undefined ? number : new box(number)) as V;
      }
    }
    if (this.sawValues) {
      const value = object.values[index];
      if (value !== undefined) return value;
    }
    if (this.sawAbsentIndex && (this.sawNumbers || object.numbers === undefined)) {
      if (object.dictionary === undefined) return undefined;
      if (this.sawOtherIndex) return lookUp(object.dictionary, index);
    }
    transferToInterpreterAndInvalidate();
    this.learnIndex(object, index);
    return object.get(index);
  }

  @NeverInline
  private learnIndex(object: DynamicObject<V>, index: number): void {
    if (object.numbers !== undefined) this.learnNumbers(object);
    const isElement = index < capacityOf(object) && object.get(index) !== undefined;
    if (!isElement || object.numbers === undefined) this.sawValues = true;
    if (!isElement) this.sawAbsentIndex = true;
    if (!isElement && object.dictionary !== undefined) this.sawOtherIndex = true;
    this.reportMiss();
  }

  @NeverInline
  private learn(object: DynamicObject<V>, key: unknown): V | undefined {
    const cache = this.learnKey(object, key);
    if (cache !== undefined) {
      const { name, numberName } = cache.field;
      if (object[name] !== undefined) cache.sawValue = true;
      else if (numberName !== undefined && object[numberName] !== undefined) cache.sawNumber = true;
      else if (isNowhereElse(object, cache.field)) cache.sawAbsence = true;
      else cache.sawOther = true;
    }
    this.reportMiss();
    return object.get(key);
  }
}

function isNowhereElse(object: DynamicObject<unknown>, field: Field): boolean {
  if (field.numberName !== undefined && object[field.numberName] !== undefined) return false;
  return field.neverInDictionary.isValid() || object.dictionary === undefined;
}

/**
 * For a key that is neither an index nor in a dictionary.
 * @Leaf
 */
export function readByKey<V>(object: DynamicObject<V>, shape: Shape, key: unknown): V | undefined {
  return shape.propertyCount === 0 ? undefined : shape.findField(key as string)?.readFrom(object);
}
