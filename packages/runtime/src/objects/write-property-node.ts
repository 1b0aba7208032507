import {
  ExplodeLoop,
  inInterpreter,
  NeverInline,
  transferToInterpreterAndInvalidate,
} from "../speculation/directives";
import { CompilationFinal } from "../speculation/fields";
import { replaceIn } from "./dictionary";
import type { DynamicObject } from "./dynamic-object";
import { isIndex, MIN_NUMBERS, NO_VALUES } from "./elements";
import { dictionaryFor, type KeyCache, PropertyNode } from "./property-node";
import { type FieldName, NAMED_KEYS } from "./shape";

export class WritePropertyNode<V> extends PropertyNode {
  @CompilationFinal private sawAppend = false;

  /** Writing `undefined` removes the property. */
  @ExplodeLoop
  write(object: DynamicObject<V>, key: unknown, value: V | undefined): void {
    for (let cache = this.caches; cache !== undefined; cache = cache.next) {
      if (key !== cache.key) continue;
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
      if (dictionary === undefined || replaceIn(dictionary, key, value) === false)
        object.set(key, value);
      return;
    }
    transferToInterpreterAndInvalidate();
    this.learnAndWrite(object, key, value);
  }

  private writeIndex(object: DynamicObject<V>, index: number, value: V | undefined): void {
    if (this.sawNumbers && this.storeNumber(object, index, value)) return;
    const { values } = object;
    if (this.sawValues && index < values.length) return void (values[index] = value);
    if (this.sawAppend && isPlainAppend(object, index)) {
      if (values !== NO_VALUES) return void (values[index] = value);
      return void (object.values = [undefined, value]);
    }
    if (!this.sawOtherIndex || (!this.sawNumbers && object.numbers !== undefined)) {
      transferToInterpreterAndInvalidate();
      this.learnIndex(object, index);
    }
    object.set(index, value);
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
    // An array that grows will soon need the other two cases, so they come in one go.
    else this.sawValues = this.sawAppend = this.sawOtherIndex = true;
    this.reportMiss();
  }

  @NeverInline
  private learnAndWrite(object: DynamicObject<V>, key: unknown, value: V | undefined): void {
    const cache = this.learnKey(object, key);
    this.reportMiss();
    if (cache === undefined) return object.set(key, value);

    const { field, numberBox, family } = cache;
    const isNumber = numberBox !== undefined && value instanceof numberBox;
    const isUpdate = object[isNumber ? field.numberName! : field.name] !== undefined;
    const before = object.shape;
    object.set(key, value, NAMED_KEYS);
    const after = object.shape;
    // With boxes a key has two fields, and a shape does not tell which of them is in use.
    const isRefill = numberBox === undefined && field.name in object;
    const isAddition =
      (after !== before || isRefill) && after.family === family && after !== family.dictionary;
    if (isNumber) cache.sawNumber = true;
    else cache.sawValue = true;
    if (isUpdate) cache.sawUpdate = true;
    else if (isAddition) cache.addAddition(before, after);
    else cache.sawOther = true;
  }
}

/** Whether the index is the next one, or the 1 that many arrays start with, and nothing else is due. */
function isPlainAppend(object: DynamicObject<unknown>, index: number): boolean {
  const { length } = object.values;
  if (object.dictionary !== undefined) return false;
  if (length === 0) return index === 1 && object.numbers === undefined;
  return index === length && (index < MIN_NUMBERS || (index & (index - 1)) !== 0);
}
