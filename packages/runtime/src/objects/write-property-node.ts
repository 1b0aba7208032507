import { allocations, countEntries } from "../allocation/counter";
import {
  ExplodeLoop,
  inInterpreter,
  NeverInline,
  prepareToStore,
  transferToInterpreter,
  transferToInterpreterAndInvalidate,
} from "../speculation/directives";
import { type Dictionary, replaceIn } from "./dictionary";
import type { DynamicObject } from "./dynamic-object";
import { isIndex, MIN_NUMBERS, NO_VALUES } from "./elements";
import type { FieldName } from "./field";
import { dictionaryFor, type KeyCache, PropertyNode } from "./property-node";
import { COMPUTED_KEYS, NAMED_KEYS, type Shape } from "./shape";

/** Counting each append would slow the filling of a list by a quarter. It divides `MIN_NUMBERS`. */
const APPENDS_PER_COUNT = 16;

export class WritePropertyNode<V> extends PropertyNode {
  /** Writing `undefined` removes the property. */
  @ExplodeLoop
  write(object: DynamicObject<V>, key: unknown, value: V | undefined): void {
    prepareToStore(object, value);
    for (let cache = this.caches; cache !== undefined; cache = cache.next) {
      if (key !== cache.key || cache.field.isForgotten()) continue;
      const { field, numberBox } = cache;
      // A box is also a value like any other, so code that has met none need not look for one.
      const opensBoxes = numberBox !== undefined && (cache.sawNumber || inInterpreter());
      if (opensBoxes && value instanceof numberBox) {
        if (cache.sawNumber && this.store(object, cache, field.numberName!, value.value)) return;
      } else if (cache.sawValue && this.store(object, cache, field.name, value)) {
        return;
      }
      if (cache.sawOther) return object.set(key, value, NAMED_KEYS);
    }
    if (isIndex(key)) return this.writeIndex(object, key, value);
    if (this.isGeneric) {
      const dictionary = dictionaryFor(object, key);
      if (dictionary === undefined || !replaceIn(dictionary, key, value))
        this.writeUncached(object, object.shape, dictionary, key, value);
      return;
    }
    transferToInterpreterAndInvalidate();
    this.learnAndWrite(object, key, value);
  }

  /** A language may refuse keys here. It is asked about all but strings and indices. */
  protected checkKey(_key: unknown): void {}

  /** With a `dictionary`, the key belongs there. It has no place yet, unless that is a namespace. */
  @NeverInline
  private writeUncached(
    object: DynamicObject<V>,
    shape: Shape,
    dictionary: Dictionary<V> | undefined,
    key: unknown,
    value: V | undefined,
  ): void {
    if (typeof key !== "string") this.checkKey(key);
    if (dictionary !== undefined && !dictionary.isNamespace) {
      if (value !== undefined) object.addToDictionary(dictionary, key, value);
    } else if (typeof key === "string" && shape !== shape.family.dictionary) {
      object.setField(shape, key, value, COMPUTED_KEYS);
    } else {
      object.set(key, value);
    }
  }

  private writeIndex(object: DynamicObject<V>, index: number, value: V | undefined): void {
    if (this.sawNumbers && this.storeNumber(object, index, value)) return;
    const { values } = object;
    if (this.sawValues && index < values.length) return void (values[index] = value);
    const { numbers, dictionary } = object;
    if (!this.sawOtherIndex || (!this.sawNumbers && numbers !== undefined)) {
      transferToInterpreterAndInvalidate();
      this.learnIndex(object, index);
      return object.set(index, value);
    }
    if (storePastValues(object, values, numbers ?? dictionary, index, value))
      transferToInterpreter();
  }

  /** Tells whether the object's numbers could take the value. */
  private storeNumber({ numbers }: DynamicObject<V>, index: number, value: unknown): boolean {
    if (numbers === undefined) return false;
    const box = this.numberBox;
    const number = box === undefined ? value : value instanceof box && value.value;
    if (typeof number !== "number" || Number.isNaN(number) || !numbers.has(index)) return false;
    numbers.set(index, number);
    return true;
  }

  /** Tells whether the case was cached. */
  @ExplodeLoop
  private store(
    object: DynamicObject<V>,
    cache: KeyCache,
    name: FieldName,
    content: V | number | undefined,
  ): boolean {
    if (cache.sawUpdate && object[name] !== undefined) {
      object[name] = content;
      return true;
    }
    for (let addition = cache.additions; addition !== undefined; addition = addition.next) {
      if (object.shape !== addition.before) continue;
      const isRefill = addition.after === addition.before;
      if (isRefill && !cache.sawUpdate && object[name] !== undefined) return false;
      if (inInterpreter()) {
        object.addField(addition.after, name, content);
      } else {
        const { spacer } = addition.after;
        if (!isRefill && spacer !== undefined) object[spacer] = undefined;
        object[name] = content;
        if (!isRefill) object.shape = addition.after;
      }
      return true;
    }
    return false;
  }

  @NeverInline
  private learnIndex(object: DynamicObject<V>, index: number): void {
    if (object.numbers !== undefined && !this.sawNumbers) this.learnNumbers(object);
    else if (index < object.values.length) this.sawValues = true;
    else this.sawValues = this.sawOtherIndex = true;
    this.reportMiss();
  }

  @NeverInline
  private learnAndWrite(object: DynamicObject<V>, key: unknown, value: V | undefined): void {
    const cache = this.learnKey(object, key);
    this.reportMiss();
    if (cache === undefined) return this.writeUncached(object, object.shape, undefined, key, value);

    const { field, numberBox, family } = cache;
    const isNumber = numberBox !== undefined && value instanceof numberBox;
    const isUpdate = object[isNumber ? field.numberName! : field.name] !== undefined;
    const before = object.shape;
    object.set(key, value, NAMED_KEYS);
    const after = object.shape;
    // With boxes a key has two fields, and a shape does not tell which of them is in use.
    const isRefill = numberBox === undefined && after.has(field);
    const isAddition =
      (after !== before || isRefill) && after.family === family && after !== family.dictionary;
    if (isNumber) cache.sawNumber = true;
    else cache.sawValue = true;
    if (isUpdate) cache.sawUpdate = true;
    else if (isAddition) cache.addAddition(before, after);
    else cache.sawOther = true;
  }
}

/**
 * Stores at an index past `values`, which is the object's. Most often that appends. Tells whether
 * compiled code is to exit, which lets a collection reach a loop that only fills a list.
 * @Leaf
 */
export function storePastValues<V>(
  object: DynamicObject<V>,
  values: (V | undefined)[],
  otherStorage: object | undefined,
  index: number,
  value: V | undefined,
): boolean {
  const appends =
    otherStorage === undefined &&
    value !== undefined &&
    index === values.length &&
    values !== NO_VALUES;
  if (appends && index % APPENDS_PER_COUNT !== 0) {
    values.push(value);
    return false;
  }
  countEntries(appends ? APPENDS_PER_COUNT : 1);
  const isDueForReview = index >= MIN_NUMBERS && (index & (index - 1)) === 0;
  const isFirst = otherStorage === undefined && values === NO_VALUES && index === 1;
  if (appends && !isDueForReview) values.push(value);
  else if (isFirst && value !== undefined) object.values = [undefined, value];
  else object.set(index, value);
  return allocations.wantsSafepoint;
}
